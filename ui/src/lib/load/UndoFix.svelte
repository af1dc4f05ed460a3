<!-- @component Takes back a load's latest fix, after showing what that was. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import { backend, type Job } from '../backend';
  import FormDialog from '../components/FormDialog.svelte';
  import type { Fix, Load } from '../types';
  import CellChanges from './CellChanges.svelte';
  import PaidWarning from './PaidWarning.svelte';
  import { stamped } from './stamp';

  const { load, onchange }: { load: Load; onchange: (load: Load) => void } = $props();

  let undoing: Fix | undefined = $state.raw();

  async function undo(job: Job): Promise<void> {
    onchange(await backend.undoFix(load.id, job));
    app.say('The fix was undone.');
  }
</script>

<button type="button" class="link" onclick={() => (undoing = load.fixes.findLast(({ undone }) => !undone))}>
  Undo the last fix
</button>

{#if undoing}
  <FormDialog
    danger
    title="Undo this fix?"
    hint="{undoing.summary}, on {stamped(undoing.stamp)}"
    confirm="Undo the fix"
    run={undo}
    onclose={() => (undoing = undefined)}
  >
    {#if load.status === 'loaded'}<PaidWarning warning={load.paid_warning} />{/if}
    <p>Its rows go back to what they were before it{load.status === 'loaded' ? ', in the stored records too' : ''}.</p>
    {#if undoing.changes.length > 0}
      <CellChanges
        type={load.record_type}
        changes={undoing.changes.map((change) => ({ ...change, old: change.new, new: change.old }))}
      />
    {/if}
  </FormDialog>
{/if}
