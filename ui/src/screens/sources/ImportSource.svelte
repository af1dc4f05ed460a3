<!-- @component Takes in a source that a colleague exported, under its own name or another. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import { fileName } from '../../lib/format';

  const { file, onclose }: { file: string; onclose: () => void } = $props();
  let name: string = $state('');

  async function run(): Promise<void> {
    const source = await backend.importSource(file, name.trim() || null);
    app.say(`Imported ${source.name}.`);
  }
</script>

<FormDialog title="Import {fileName(file)}" confirm="Import" {run} {onclose}>
  <TextField
    label="Name"
    hint="Leave it blank to keep the name in the file. No source of yours is written over."
    bind:value={name}
  />
</FormDialog>
