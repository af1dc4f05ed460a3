<!-- @component The watched folders, and the form for one. -->
<script lang="ts">
  import { backend } from '../../lib/backend';
  import Badge from '../../lib/components/Badge.svelte';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Facts from '../../lib/components/Facts.svelte';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import type { FolderStatus, WatchedFolder } from '../../lib/types';
  import Entry from './Entry.svelte';
  import FolderField from './FolderField.svelte';
  import SourceField from './SourceField.svelte';

  const { folders }: { folders: FolderStatus[] } = $props();

  let form: 'new' | 'saved' | null = $state(null);
  let draft: WatchedFolder & { output: string } = $state({ path: '', source: '', output: '' });
  let removing: WatchedFolder | null = $state.raw(null);

  function edit(folder?: WatchedFolder): void {
    draft = { path: folder?.path ?? '', source: folder?.source ?? '', output: folder?.output ?? '' };
    form = folder ? 'saved' : 'new';
  }

  async function replaces(): Promise<string | undefined> {
    const saved = form === 'new' ? await backend.watchedFolder(draft.path) : null;
    return saved ? `This folder is watched already, for ${saved.source}. A folder can have one source.` : undefined;
  }
</script>

<Card
  title="Watched folders"
  hint="Watched for as long as Vouch is open. It never moves, changes or deletes a file in them."
  flush
>
  {#snippet actions()}
    <Button kind={folders.length ? 'plain' : 'primary'} icon="add" onclick={() => edit()}>Watch a folder</Button>
  {/snippet}
  {#each folders as { folder, trouble } (folder.path)}
    <Entry title={folder.source} detail={folder.output ? 'Loads and exports each new file' : 'Loads each new file'}>
      {#snippet badge()}
        {#if trouble}<Badge tone="bad" icon="bad">Not working</Badge>
        {:else}<Badge tone="good" icon="check">Watching</Badge>{/if}
      {/snippet}
      {#snippet actions()}
        <Button small onclick={() => edit(folder)}>Change</Button>
        <Button small kind="quiet" onclick={() => (removing = folder)}>Remove</Button>
      {/snippet}
      <Facts
        facts={[
          ['Files arrive in', folder.path],
          ['Exports go to', folder.output],
        ]}
      />
      <ProblemNotice problem={trouble} />
    </Entry>
  {:else}
    <Entry
      title="No folder is watched"
      detail="Import one of the vendor's files by hand first, so that Vouch knows its columns. Then add its folder here."
    />
  {/each}
</Card>

{#if form}
  <FormDialog
    title={form === 'new' ? 'Watch a folder' : 'Change a watched folder'}
    hint="Files that are in it already are loaded too, oldest first, unless this source has had them."
    confirm="Save"
    {replaces}
    run={() => backend.saveWatchedFolder(draft)}
    onclose={() => (form = null)}
  >
    <FolderField
      label="Folder to watch"
      hint="Where the vendor's files arrive. A network folder works too."
      readonly={form === 'saved'}
      bind:value={draft.path}
    />
    <SourceField bind:value={draft.source} />
    <FolderField
      label="Output folder"
      hint="Each load is exported to a folder of its own in here. Leave it blank to export by hand."
      bind:value={draft.output}
    />
  </FormDialog>
{/if}

{#if removing}
  {const { path } = $derived(removing)}
  <FormDialog
    danger
    title="Stop watching this folder?"
    hint="New files in {path} will no longer load by themselves. Its files and loads stay as they are."
    confirm="Stop watching"
    run={() => backend.removeWatchedFolder(path)}
    onclose={() => (removing = null)}
  />
{/if}
