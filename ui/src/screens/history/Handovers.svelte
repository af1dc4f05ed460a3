<!-- @component All that counts as paid, and the way to say that one of them was never used. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Card from '../../lib/components/Card.svelte';
  import Empty from '../../lib/components/Empty.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import ReasonDialog from '../../lib/components/ReasonDialog.svelte';
  import { when } from '../../lib/load/stamp';
  import HandoverTable from '../../lib/owed/HandoverTable.svelte';
  import { Query } from '../../lib/query.svelte';
  import type { Handover } from '../../lib/types';

  const handovers = new Query(() => backend.handovers());
  let chosen: Handover | null = $state.raw(null);

  async function takeBack({ id }: Handover, reason: string): Promise<void> {
    await backend.takeBackHandover(id, reason);
    app.say('Taken back. What it settled is owed again.');
    await app.refresh();
  }
</script>

<ProblemNotice problem={handovers.problem} />
{#if handovers.value?.length === 0}
  <Card>
    <Empty icon="export" title="Nothing handed out yet" text="Each export that is meant for payment is listed here." />
  </Card>
{:else if handovers.value}
  <p class="muted">
    Vouch counts all of these as paid. If you never used one, take it back, and its pay is owed again.
  </p>
  <Card flush><HandoverTable handovers={handovers.value} ontakeback={(handover) => (chosen = handover)} /></Card>
{/if}

{#if chosen}
  {const handover = $derived(chosen)}
  <ReasonDialog
    danger
    title="Take back the {handover.kind === 'export' ? 'export' : 'settlement'} of {handover.of}"
    hint="From {when(
      handover.stamp.at,
    )}. Do this only if nobody was paid from it: the next export will hand that pay out again."
    confirm="Take it back"
    example="I never uploaded that file"
    run={(reason) => takeBack(handover, reason)}
    onclose={() => (chosen = null)}
  />
{/if}
