<!-- @component Labels beside their values. A fact without a value is left out. -->
<script lang="ts">
  const { facts }: { facts: [string, string | null | undefined][] } = $props();
</script>

<dl>
  {#each facts as [label, value], index (index)}
    {#if value}
      <dt class="muted">{label}</dt>
      <dd>{value}</dd>
    {/if}
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 168px minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
  }
  dd {
    white-space: pre-line;
  }
</style>
