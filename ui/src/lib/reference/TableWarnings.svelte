<!-- @component A table's gaps, and what is lost if it takes the place of the one in use. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';

  const { warnings }: { warnings: string[] } = $props();
</script>

{#if warnings.length > 0}
  <Notice tone="warn" title="Check this first">
    {#each warnings as warning (warning)}<p>{warning}</p>{/each}
  </Notice>
{/if}
