<!-- @component A task's progress, with Cancel. It fades in, so that quick work does not flicker. -->
<script lang="ts">
  import type { Task } from '../task.svelte';
  import Button from './Button.svelte';

  const { task, label = 'Working' }: { task: Task; label?: string } = $props();

  const step: string = $derived(task.progress?.step ?? label);
  const percent: number | null = $derived(
    task.progress?.total ? Math.min(100, Math.floor((task.progress.done * 100) / task.progress.total)) : null,
  );
</script>

{#if task.running}
  <div class="working row">
    <span class="nowrap" role="status">{step}…</span>
    <div class="track grow" role="progressbar" aria-label={step} aria-valuenow={percent}>
      <div class={['bar', { unknown: percent === null }]} style:width="{percent ?? 30}%"></div>
    </div>
    {#if percent !== null}<span class="figure muted small">{percent}%</span>{/if}
    <Button small onclick={() => task.cancel()}>Cancel</Button>
  </div>
{/if}

<style>
  .working {
    flex: 1;
    gap: var(--space-3);
    animation: appear 0.2s 0.15s backwards;
  }
  .track {
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--line);
  }
  .bar {
    height: 100%;
    border-radius: 3px;
    background: var(--accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    .unknown {
      animation: sweep 1.6s steps(24) infinite;
    }
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  @keyframes sweep {
    from {
      translate: -100%;
    }
    to {
      translate: 340%;
    }
  }
</style>
