<!-- @component Where a load stands. -->
<script lang="ts">
  import Badge from '../../lib/components/Badge.svelte';
  import type { LoadStatus } from '../../lib/types';

  const { status }: { status: LoadStatus } = $props();
</script>

{#if status === 'loaded'}
  <Badge tone="good" icon="check">Loaded</Badge>
{:else if status === 'held'}
  <Badge tone="warn" icon="held">Held</Badge>
{:else if status === 'undone'}
  <Badge icon="undo">Undone</Badge>
{/if}
