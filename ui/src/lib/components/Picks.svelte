<!-- @component Values to click in place of typing them. A `datalist` would do, but WebKitGTK's loses keystrokes. -->
<script lang="ts">
  const { label, values, onpick }: { label: string; values: string[]; onpick: (value: string) => void } = $props();

  const MOST = 12;
</script>

{#if values.length > 0}
  <div class="row wrap small" role="group" aria-label={label}>
    <span class="muted">{label}:</span>
    {#each values.slice(0, MOST) as value, index (index)}
      <button type="button" class="truncate" onclick={() => onpick(value)}>{value}</button>
    {/each}
  </div>
{/if}

<style>
  div.row {
    gap: var(--space-1);
  }
  button {
    max-width: 200px;
    padding: 2px var(--space-2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }
  button:hover {
    border-color: var(--accent);
  }
</style>
