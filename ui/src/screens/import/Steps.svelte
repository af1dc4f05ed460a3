<!-- @component The four steps. Those already passed lead back, until the file is loaded. -->
<script lang="ts">
  import Icon from '../../lib/components/Icon.svelte';
  import { capital } from '../../lib/format';
  import { flow, type Step } from './flow.svelte';

  const STEPS: Step[] = ['file', 'columns', 'review', 'done'];
  const reached: number = $derived(STEPS.indexOf(flow.step));
</script>

<ol class="row" aria-label="Steps">
  {#each STEPS as step, index (step)}
    <li class={{ passed: index < reached }} aria-current={index === reached ? 'step' : null}>
      {#snippet name()}
        <span class="mark" aria-hidden="true">
          {#if index < reached}<Icon name="check" size={13} />{:else}{index + 1}{/if}
        </span>
        {capital(step)}
      {/snippet}
      {#if index < reached && flow.step !== 'done'}
        <button type="button" class="row" disabled={flow.task.running} onclick={() => flow.go(step)}>
          {@render name()}
        </button>
      {:else}
        <span class="row">{@render name()}</span>
      {/if}
    </li>
  {/each}
</ol>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    color: var(--muted);
    font-size: 13px;
    font-weight: 500;
  }
  li + li::before {
    content: '';
    width: var(--space-3);
    border-top: 1px solid var(--line-strong);
  }
  button:hover:enabled {
    text-decoration: underline;
  }
  .mark {
    display: grid;
    width: 22px;
    height: 22px;
    place-items: center;
    border: 1px solid var(--line-strong);
    border-radius: 50%;
    font-size: 12px;
    line-height: 1;
  }
  .passed .mark {
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
  }
  [aria-current] {
    color: var(--text);
    font-weight: 600;
  }
  [aria-current] .mark {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
