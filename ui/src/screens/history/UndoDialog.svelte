<!-- @component Withdraws a load, after showing what that will change. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend, type Job } from '../../lib/backend';
  import ReasonDialog from '../../lib/components/ReasonDialog.svelte';
  import Changes from '../../lib/load/Changes.svelte';
  import type { Load } from '../../lib/types';

  const { load, ondone, onclose }: { load: Load; ondone: (load: Load) => void; onclose: () => void } = $props();

  const id: string = $derived(load.id);
  const committed: boolean = $derived(load.status === 'loaded');

  async function undo(reason: string, _: boolean, job: Job): Promise<void> {
    ondone(await backend.undo(id, reason, job));
    app.say(`Load ${id} was undone.`);
  }
</script>

<ReasonDialog
  wide={committed}
  danger
  title="Undo load {id}"
  hint={committed
    ? `Its ${load.record_type.plural} are withdrawn, and any that it changed go back to what they were. Its history stays.`
    : 'Nothing was loaded from it, so no record changes. Its history stays.'}
  confirm="Undo the load"
  example="the wrong file"
  run={undo}
  {onclose}
>
  {#if committed}<Changes {load} intent={{ kind: 'undo' }} />{/if}
</ReasonDialog>
