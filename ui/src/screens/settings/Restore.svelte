<!-- @component The button that puts a backup in the workspace's place, and its confirmation. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend, type Job } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import { fileName } from '../../lib/format';
  import HandoverTable from '../../lib/owed/HandoverTable.svelte';
  import { Query } from '../../lib/query.svelte';
  import { flow } from '../import/flow.svelte';

  interface Props {
    /** The workspace cannot be opened, so there is nothing to compare the backup with. */
    closed?: boolean;
    onrestored: (kept: string) => void;
  }
  const { closed = false, onrestored }: Props = $props();

  let file: string | null = $state(null);
  let passphrase: string = $state('');

  /** The passphrase as it was last submitted. Each try of one takes a moment, so the preview does not follow the typing. */
  let submitted: string = $state('');
  const preview = new Query(() =>
    file === null || closed ? undefined : backend.previewRestore(file, submitted || null),
  );
  const needsPassphrase: boolean = $derived(preview.problem?.code === 'ERR_PASSPHRASE');

  function pick(): void {
    passphrase = submitted = '';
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
  <FormDialog
    danger
    wide={(preview.value?.handovers.length ?? 0) > 0}
    title="Restore {fileName(file)}"
    confirm="Restore"
    disabled={preview.waiting || needsPassphrase}
    run={restore}
    onclose={() => (file = null)}
  >
    <p>Vouch will show only the loads that are in this backup. The present workspace is moved aside, not deleted.</p>
    {#if preview.value}
      {const { handovers, notes } = $derived(preview.value)}
      <Notice tone={handovers.length > 0 ? 'warn' : 'info'}>
        {#each notes as note (note)}<p>{note}</p>{/each}
      </Notice>
      {#if handovers.length > 0}
        <Card flush title="Handed out since this backup"><HandoverTable {handovers} /></Card>
      {/if}
    {:else if closed}
      <p>The workspace will have the backup’s passphrase, or none if it has none. Check what was paid since.</p>
      <TextField
        label="The backup’s passphrase"
        type="password"
        hint="Leave it blank if it has none."
        bind:value={passphrase}
      />
    {:else if needsPassphrase}
      <TextField
        label="The backup’s passphrase"
        type="password"
        hint={submitted ? 'That is not the passphrase that it was made with.' : 'The one that it was made with.'}
        bind:value={passphrase}
      />
      <div><Button onclick={() => (submitted = passphrase)}>Open the backup</Button></div>
    {/if}
  </FormDialog>
{/if}
