<!-- @component The open file has changed on disk, and the fixes that were made belong to what it held before. -->
<script lang="ts">
  import Button from '../../lib/components/Button.svelte';
  import Dialog from '../../lib/components/Dialog.svelte';
  import CellChanges from '../../lib/load/CellChanges.svelte';
  import type { Fix, Load } from '../../lib/types';
  import { flow } from './flow.svelte';

  const { load }: { load: Load } = $props();

  const fixes: Fix[] = $derived(load.fixes.filter(({ undone }) => !undone));
</script>

<Dialog title="{load.file.name} has changed since you fixed it" onclose={() => flow.keepEarlierFile()}>
  <p>Its rows may have moved, so these fixes cannot be carried over to the new file.</p>
  {#each fixes as fix (fix.id)}
    <h3>{fix.summary}</h3>
    {#if fix.changes.length > 0}<CellChanges type={load.record_type} changes={fix.changes} />{/if}
  {/each}
  {#snippet footer()}
    <Button onclick={() => flow.keepEarlierFile()}>Keep the earlier file and my fixes</Button>
    <Button kind="primary" onclick={() => flow.takeChangedFile()}>Read the new file</Button>
  {/snippet}
</Dialog>
