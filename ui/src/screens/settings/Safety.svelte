<!-- @component The passphrase, and backing up and restoring the workspace. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend, type Job } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import Working from '../../lib/components/Working.svelte';
  import { today } from '../../lib/format';
  import { Task } from '../../lib/task.svelte';
  import Restore from './Restore.svelte';

  const task = new Task();
  let dialog: 'set' | 'remove' | null = $state(null);
  let passphrase: string = $state('');
  let repeated: string = $state('');
  let done: string | null = $state(null);

  const encrypted: boolean = $derived(app.status?.encrypted ?? false);

  function close(): void {
    dialog = null;
    passphrase = repeated = '';
  }

  async function set(chosen: string | null, job: Job): Promise<void> {
    await backend.setPassphrase(chosen, job);
    app.say(
      chosen === null ? 'The workspace is no longer encrypted.' : 'The workspace is encrypted with your passphrase.',
    );
  }

  async function backUp(job: Job): Promise<void> {
    done = null;
    const file = await backend.pickSave('Save the backup', `vouch-backup-${today()}.vouch`);
    if (file === null) return;
    await backend.backup(file, job);
    done = `Backed up to ${file}. Keep it somewhere other than this computer.`;
  }
</script>

<Card
  title={encrypted ? 'The workspace is encrypted' : 'The workspace has no passphrase'}
  hint={encrypted
    ? 'Vouch asks for the passphrase each time that it starts. Exported files are not encrypted.'
    : 'Only your account on this computer can open it. A passphrase also protects it if the disk is copied.'}
>
  {#snippet actions()}
    {#if encrypted}<Button kind="quiet" onclick={() => (dialog = 'remove')}>Remove</Button>{/if}
    <Button icon="lock" onclick={() => (dialog = 'set')}>
      {encrypted ? 'Change the passphrase' : 'Set a passphrase'}
    </Button>
  {/snippet}
</Card>
<Card
  title="Backup"
  hint="One file with every load, original, source and audit entry.{encrypted ? ' It needs the same passphrase.' : ''}"
>
  {#snippet actions()}
    <Restore
      onrestored={(kept) => (done = `The backup was restored. The workspace that it replaced is kept in ${kept}.`)}
    />
    <Button icon="export" disabled={task.running} onclick={() => task.run(backUp)}>Back up now</Button>
  {/snippet}
</Card>
<Working {task} label="Backing up" />
<ProblemNotice problem={task.problem} />
{#if done}<Notice tone="good"><p>{done}</p></Notice>{/if}
<Card title="Where the workspace is" hint={app.status?.workspace}>
  {#snippet actions()}
    <Button icon="folder" onclick={() => app.attempt(() => backend.reveal(app.status?.workspace ?? ''))}>
      Show the folder
    </Button>
  {/snippet}
</Card>

{#if dialog === 'set'}
  <FormDialog
    title={encrypted ? 'Change the passphrase' : 'Set a passphrase'}
    confirm="Encrypt the workspace"
    disabled={passphrase !== repeated}
    run={(job) => set(passphrase, job)}
    onclose={close}
  >
    <Notice tone="warn" title="A lost passphrase cannot be recovered">
      <p>Write it down and keep it somewhere safe.</p>
    </Notice>
    <TextField
      label="New passphrase"
      type="password"
      required
      hint="A few words are easier to remember than symbols."
      bind:value={passphrase}
    />
    <TextField
      label="Type it again"
      type="password"
      required
      fault={passphrase.startsWith(repeated) ? undefined : 'The two do not match.'}
      bind:value={repeated}
    />
  </FormDialog>
{:else if dialog === 'remove'}
  <FormDialog
    danger
    title="Remove the passphrase"
    confirm="Remove the passphrase"
    run={(job) => set(null, job)}
    onclose={close}
  >
    <p>Anyone who gets a copy of the workspace’s files will be able to read the names and pay in them.</p>
  </FormDialog>
{/if}
