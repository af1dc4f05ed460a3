<!-- @component Takes back a load's latest fix. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import { backend } from '../backend';
  import Working from '../components/Working.svelte';
  import { Task } from '../task.svelte';
  import type { Load } from '../types';

  const { load, onchange }: { load: Load; onchange: (load: Load) => void } = $props();
  const task = new Task();

  async function undo(): Promise<void> {
    if (await task.run(async (job) => onchange(await backend.undoFix(load.id, job)))) app.say('The fix was undone.');
    else if (task.problem) app.warn(task.problem.message);
  }
</script>

{#if task.running}
  <Working {task} label="Undoing" />
{:else}
  <button type="button" class="link" onclick={undo}>Undo the last fix</button>
{/if}
