<!-- @component Where a load stands. -->
<script lang="ts">
  import Badge from '../../lib/components/Badge.svelte';
  import type { Load } from '../../lib/types';

  const { load }: { load: Pick<Load, 'status' | 'superseded_by'> } = $props();
</script>

{#if load.status === 'loaded' && load.superseded_by.length > 0}<Badge tone="info" icon="history">
    Changed by load {load.superseded_by.at(-1)}
  </Badge>{:else if load.status === 'loaded'}
  <Badge tone="good" icon="check">Loaded</Badge>
{:else if load.status === 'held'}
  <Badge tone="warn" icon="held">Held</Badge>
{:else if load.status === 'undone'}
  <Badge icon="undo">Undone</Badge>
{/if}
