<!-- @component A chip for each decision about how the file is read. It opens to its evidence and a way to change it. -->
<script lang="ts">
  import Icon from '../../lib/components/Icon.svelte';
  import { ORIGINS } from '../../lib/mapping/choices';
  import type { Inspection, Reading } from '../../lib/types';
  import ReadingControl from './ReadingControl.svelte';

  const { inspection }: { inspection: Inspection } = $props();

  let opened: string | null = $state(null);
  const reading: Reading | undefined = $derived(inspection.readings.find(({ setting }) => setting === opened));
</script>

<div class="readings stack tight">
  <div class="row wrap" role="group" aria-label="How the file is read">
    {#each inspection.readings.filter(({ setting }) => setting !== 'shape') as { setting, label, evidence } (setting)}
      <button
        type="button"
        title={evidence}
        aria-expanded={opened === setting}
        onclick={() => (opened = opened === setting ? null : setting)}
      >
        {label}
        <Icon name={opened === setting ? 'up' : 'down'} size={14} />
      </button>
    {/each}
  </div>
  {#if reading}
    <div class="panel">
      <div>
        <p><strong>{reading.label}</strong> <code class="muted">{reading.value.replace('\t', 'tab')}</code></p>
        <p class="muted">{ORIGINS[reading.origin]}. {reading.evidence}</p>
      </div>
      <ReadingControl setting={reading.setting} sheets={inspection.sheets} />
    </div>
  {/if}
  {#each inspection.notes as note, index (index)}
    <p class="muted small"><Icon name="info" size={14} /> {note}</p>
  {/each}
</div>

<style>
  .readings {
    padding: var(--space-3) var(--space-4);
    border-bottom: 1px solid var(--line);
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: var(--control-small);
    padding: 0 var(--space-2) 0 var(--space-3);
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--sunken);
    font-size: 13px;
    font-weight: 500;
  }
  button:hover,
  [aria-expanded='true'] {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  .panel {
    display: grid;
    grid-template-columns: 1fr 280px;
    align-items: center;
    gap: var(--space-5);
    padding-block: var(--space-1);
  }
</style>
