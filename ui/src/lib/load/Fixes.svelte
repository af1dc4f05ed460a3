<!-- @component A load's fixes, newest first, with who made each and why. -->
<script lang="ts">
  import Badge from '../components/Badge.svelte';
  import Card from '../components/Card.svelte';
  import type { Fix, Load } from '../types';
  import FixChanges from './FixChanges.svelte';
  import { stamped } from './stamp';

  const { load }: { load: Load } = $props();

  const fixes: Fix[] = $derived(load.fixes.toSorted((a, b) => b.id - a.id));
</script>

{#each fixes as fix (fix.id)}
  <Card flush title={fix.summary} hint={stamped(fix.stamp)}>
    {#snippet actions()}
      {#if fix.undone}<Badge icon="undo">Undone by {fix.undone.by}</Badge>{/if}
    {/snippet}
    {#if fix.changes.length > 0}<FixChanges {load} {fix} />{/if}
  </Card>
{/each}
