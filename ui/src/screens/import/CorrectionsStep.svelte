<!-- @component A corrected quarantine file, matched to its load. Only changes to faulty cells are taken unasked. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend, type Job } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import ReasonDialog from '../../lib/components/ReasonDialog.svelte';
  import { counted } from '../../lib/format';
  import CellChanges from '../../lib/load/CellChanges.svelte';
  import { outcomeText } from '../../lib/load/values';
  import { Query } from '../../lib/query.svelte';
  import type { CellChange, Corrections } from '../../lib/types';
  import { flow } from './flow.svelte';
  import StepPage from './StepPage.svelte';

  const { file, corrections }: { file: string; corrections: Corrections } = $props();

  const load = new Query(() => backend.load(corrections.load));
  let chosen: CellChange[] = $state.raw([]);
  let confirming: boolean = $state(false);
  const total: number = $derived(corrections.faulty.length + chosen.length);

  async function apply(reason: string, merge: boolean, job: Job): Promise<void> {
    const outcome = await backend.applyCorrections(file, chosen, reason, merge, job);
    app.say(outcomeText(outcome));
    app.showLoad(outcome.load.id);
    flow.next({ kind: 'corrected', load: outcome.load.id });
  }
</script>

<StepPage subtitle={load.value && `Corrections to ${load.value.file.name}, from ${load.value.source}`}>
  <Notice tone="info" title="This is the quarantine file of load {corrections.load}">
    <p>
      {#if corrections.faulty.length > 0}
        Its corrections fix that load’s rows. The original is kept as the vendor sent it.
      {:else}
        None of its faulty cells has changed. Correct them, save the file and drop it here again.
      {/if}
    </p>
  </Notice>
  {#if corrections.faulty.length > 0}
    <Card flush title="Corrections to faulty cells" hint="These are taken.">
      <CellChanges type={load.value?.record_type} changes={corrections.faulty} />
    </Card>
  {/if}
  {#if corrections.others.length > 0}
    <Card
      flush
      title="Changes to other cells"
      hint="Excel drops leading zeros and rewrites dates. Tick only the changes that someone meant."
    >
      <CellChanges type={load.value?.record_type} changes={corrections.others} bind:chosen />
    </Card>
  {/if}
  {#if corrections.still_faulty.length > 0}
    <Notice tone="warn" title="{counted(corrections.still_faulty.length, 'row is', 'rows are')} still not right">
      {#each corrections.still_faulty.slice(0, 20) as sentence, index (index)}<p>{sentence}</p>{/each}
    </Notice>
  {/if}
  {#if corrections.unmatched.length > 0}
    <Notice tone="warn" title="{counted(corrections.unmatched.length, 'row')} cannot be used">
      {#each corrections.unmatched as sentence, index (index)}<p>{sentence}</p>{/each}
    </Notice>
  {/if}
  {#snippet buttons()}
    <Button icon="left" onclick={() => flow.back()}>Back</Button>
    <span class="grow"></span>
    <Button kind="primary" disabled={total === 0} onclick={() => (confirming = true)}>
      Apply {counted(total, 'correction')}
    </Button>
  {/snippet}
</StepPage>

{#if confirming}
  <ReasonDialog
    title="Apply {counted(total, 'correction')} to load {corrections.load}"
    confirm="Apply"
    example="corrected by the vendor"
    run={apply}
    onclose={() => (confirming = false)}
  />
{/if}
