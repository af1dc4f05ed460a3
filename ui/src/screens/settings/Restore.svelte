<!-- @component The button that puts a backup in the workspace's place, and its confirmation. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend, type Job } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import { fileName } from '../../lib/format';
  import { flow } from '../import/flow.svelte';

  const { onrestored }: { onrestored: (kept: string) => void } = $props();

  let file: string | null = $state(null);
  let passphrase: string = $state('');

  function pick(): void {
    passphrase = '';
    void app.attempt(async () => (file = (await backend.pickFiles('Choose a backup'))[0] ?? null));
  }

  async function restore(job: Job): Promise<void> {
    if (file === null) return;
    onrestored(await backend.restore(file, passphrase || null, job));
    // The load on the Done step belongs to the workspace that has gone.
    if (flow.step === 'done') flow.next();
  }
</script>

<Button onclick={pick}>Restore a backup</Button>

{#if file !== null}
  <FormDialog danger title="Restore {fileName(file)}" confirm="Restore" run={restore} onclose={() => (file = null)}>
    <p>Vouch will show only what is in this backup. The present workspace is moved aside, not deleted.</p>
    <TextField
      label="The backup’s passphrase"
      type="password"
      hint="Leave it blank if it has none."
      bind:value={passphrase}
    />
  </FormDialog>
{/if}
