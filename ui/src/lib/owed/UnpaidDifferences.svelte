<!-- @component Keeps each unpaid difference in sight, until it is handed out or marked as settled elsewhere. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import { backend, type Job } from '../backend';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Notice from '../components/Notice.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import ReasonDialog from '../components/ReasonDialog.svelte';
  import ExportPanel from '../export/ExportPanel.svelte';
  import { period } from '../format';
  import { Query } from '../query.svelte';
  import type { Exported, ExportOptions, UnpaidDifference } from '../types';
  import { differenceText } from './amounts';
  import DifferenceLines from './DifferenceLines.svelte';

  interface Props {
    source?: string;
    /** Only what this load brought about. */
    load?: string;
  }
  const { source, load }: Props = $props();

  const unpaid = new Query(() => backend.unpaidDifferences(source ?? null));
  const shown: UnpaidDifference[] = $derived((unpaid.value ?? []).filter((it) => !load || it.load === load));
  let exporting: UnpaidDifference | null = $state.raw(null);
  let settling: UnpaidDifference | null = $state.raw(null);

  function whose({ source, period: days }: UnpaidDifference): string {
    return days ? `${source}, ${period(days)}` : source;
  }

  function write(difference: UnpaidDifference, options: ExportOptions, job: Job): Promise<Exported> {
    return backend.export(difference.load ?? '', options, job);
  }

  async function settle({ load, source, record_type }: UnpaidDifference, reason: string): Promise<void> {
    const query = { source, record_type, employee: null, from: null, to: null };
    await backend.writeOff({ load, lost_in_restore: load === null, query, reason });
    app.say('Marked as settled. History lists it under Handovers.');
    await app.refresh();
  }
</script>

<ProblemNotice problem={unpaid.problem} />
{#if shown.length > 0}
  <section class="stack tight" aria-label="Still owed">
    {#each shown as difference ([difference.source, difference.record_type, difference.load].join('/'))}
      <Notice tone="warn" title="{difference.load ? 'Still owed' : 'Paid, but no longer loaded'}: {whose(difference)}">
        <p>
          {differenceText(difference)}.
          {#if difference.load}
            It comes from load {difference.load}, and no export has it yet.
          {:else}
            This went out after the backup that was restored. Load that file again.
          {/if}
        </p>
        {#snippet actions()}
          <Button small onclick={() => (settling = difference)}>Settled elsewhere…</Button>
          {#if difference.load}
            <Button small icon="export" onclick={() => (exporting = difference)}>Export the difference…</Button>
          {/if}
        {/snippet}
      </Notice>
    {/each}
  </section>
{/if}

{#if exporting}
  {const difference = $derived(exporting)}
  <Dialog wide title="Export the difference" hint={whose(difference)} onclose={() => (exporting = null)}>
    <DifferenceLines {difference} />
    <ExportPanel
      type={difference.record_type}
      what="Load {difference.load}, with the differences to pay in changes.csv"
      write={(options, job) => write(difference, options, job)}
    />
  </Dialog>
{:else if settling}
  {const difference = $derived(settling)}
  <ReasonDialog
    wide
    title="Mark as settled elsewhere"
    hint="{whose(difference)}. No export will include this difference."
    confirm="Mark as settled"
    example="paid by check on Friday"
    run={(reason) => settle(difference, reason)}
    onclose={() => (settling = null)}
  >
    <DifferenceLines {difference} />
  </ReasonDialog>
{/if}
