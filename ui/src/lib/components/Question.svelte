<!-- @component A problem that a person answers by clicking one of its choices. Any other is shown as a notice. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import type { Choice, Problem } from '../types';
  import Notice from './Notice.svelte';
  import ProblemNotice from './ProblemNotice.svelte';

  const { problem, onanswer }: { problem: Problem | null; onanswer: (choice: Choice) => void } = $props();
</script>

{#if problem?.choices.length}
  <Notice tone="info" icon="question" title={app.code(problem.code).title}>
    <p>{problem.message}</p>
    <div class="choices" role="group" aria-label="Answers">
      {#each problem.choices as choice, index (index)}
        <button type="button" onclick={() => onanswer(choice)}>
          <strong>{choice.label}</strong>
          <span class="muted small">{choice.example}</span>
        </button>
      {/each}
    </div>
  </Notice>
{:else}
  <ProblemNotice {problem} />
{/if}

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(164px, 1fr));
    gap: var(--space-2);
    margin: var(--space-2) 0 var(--space-1);
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: 2px;
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    overflow-wrap: anywhere;
  }
  button:hover {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  strong {
    color: var(--accent);
  }
</style>
