<!-- @component What runs unattended, and what waits for a person. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Page from '../../lib/components/Page.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Tabs, { type Tab } from '../../lib/components/Tabs.svelte';
  import { Query } from '../../lib/query.svelte';
  import type { Automation } from '../../lib/types';
  import Channels from './Channels.svelte';
  import Database from './Database.svelte';
  import Expected from './Expected.svelte';
  import Folders from './Folders.svelte';
  import Inbox from './Inbox.svelte';

  type Part = 'inbox' | 'folders' | 'alerts' | 'database';

  /** A folder that goes away or an alert that gets through changes no record, so nothing announces it. */
  const LOOK_AGAIN_MS = 2000;

  let part: Part = $state('inbox');
  let looks: number = $state(0);
  const query = new Query(() => {
    void looks;
    return backend.automation();
  });

  onMount(() => {
    const timer = setInterval(() => query.waiting || (looks += 1), LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  });

  function tabs({ inbox, folders, expected, channels, postgres }: Automation): Tab<Part>[] {
    const troubled = (all: { trouble: unknown }[]): number => all.filter((one) => one.trouble).length;
    const overdue = expected.filter((file) => file.overdue).length;
    return [
      { id: 'inbox', label: 'Inbox', count: inbox.length, tone: 'warn' },
      { id: 'folders', label: 'Watched folders', count: troubled(folders), tone: 'bad' },
      { id: 'alerts', label: 'Alerts', count: troubled(channels) + overdue, tone: 'bad' },
      { id: 'database', label: 'PostgreSQL', count: postgres?.trouble ? 1 : 0, tone: 'bad' },
    ];
  }
</script>

<Page title="Automation" subtitle="Files load by themselves, and you hear only when you are needed.">
  {#snippet actions()}
    {#if query.value?.logs_folder}
      {const logs = $derived(query.value.logs_folder)}
      <Button icon="folder" onclick={() => app.attempt(() => backend.reveal(logs))}>Show logs</Button>
    {/if}
  {/snippet}
  <ProblemNotice problem={query.problem} />
  {#if query.value}
    {const now = $derived(query.value)}
    <Tabs label="Automation" tabs={tabs(now)} bind:selected={part}>
      {#if part === 'inbox'}
        <Inbox items={now.inbox} watching={now.folders.length > 0} onsetup={() => (part = 'folders')} />
      {:else if part === 'folders'}
        <Folders folders={now.folders} />
      {:else if part === 'alerts'}
        <Channels channels={now.channels} />
        <Expected expected={now.expected} heard={now.channels.length > 0} />
      {:else}
        <Database saved={now.postgres} />
      {/if}
    </Tabs>
  {/if}
</Page>
