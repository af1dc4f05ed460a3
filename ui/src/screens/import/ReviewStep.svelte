<!-- @component Step 3: what would be loaded, and the one button that loads it. -->
<script lang="ts">
  import Button from '../../lib/components/Button.svelte';
  import Question from '../../lib/components/Question.svelte';
  import { period } from '../../lib/format';
  import CommitButtons from '../../lib/load/CommitButtons.svelte';
  import CommitDialog from '../../lib/load/CommitDialog.svelte';
  import LoadView from '../../lib/load/LoadView.svelte';
  import type { Choice, Load, Problem, Settings } from '../../lib/types';
  import { flow } from './flow.svelte';
  import StepPage from './StepPage.svelte';

  const { load }: { load: Load } = $props();

  let confirming: { choice?: Choice } | null = $state.raw(null);
  /** Another load may have changed the same pay since this one was checked. */
  const question: Problem | null = $derived(
    flow.task.problem?.code === 'ERR_CHANGES_RECORDS' ? flow.task.problem : load.question,
  );
  const subtitle: string = $derived(
    [load.source, load.record_type.title, load.period && period(load.period)].filter(Boolean).join(' · '),
  );

  function recheck(change: Partial<Settings>): void {
    flow.changeSettings(change);
    flow.review();
  }
</script>

<StepPage {subtitle}>
  {#if flow.task.problem !== question}
    <Question problem={flow.task.problem} onanswer={(choice) => flow.answer(choice)} />
  {/if}
  <Question problem={question} onanswer={(choice) => (confirming = { choice })} />
  <LoadView {load} onchange={(changed) => flow.show(changed)} onrecheck={recheck} />
  {#snippet buttons()}
    <Button icon="left" onclick={() => flow.go('columns')}>Back</Button>
    <CommitButtons {load} task={flow.task} onconfirm={() => (confirming = {})} ondone={(stored) => flow.show(stored)} />
  {/snippet}
</StepPage>

{#if confirming}
  <CommitDialog
    {load}
    {question}
    choice={confirming.choice}
    ondone={(stored) => flow.show(stored)}
    onclose={() => (confirming = null)}
  />
{/if}
