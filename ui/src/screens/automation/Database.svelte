<!-- @component Publishing to PostgreSQL: the saved database, its Test and Publish buttons, and its form. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Checkbox from '../../lib/components/Checkbox.svelte';
  import Empty from '../../lib/components/Empty.svelte';
  import Facts from '../../lib/components/Facts.svelte';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Table from '../../lib/components/Table.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import Working from '../../lib/components/Working.svelte';
  import { count } from '../../lib/format';
  import { when } from '../../lib/load/stamp';
  import { Task } from '../../lib/task.svelte';
  import type { PostgresSettings, PostgresStatus, Published } from '../../lib/types';
  import { TestResult } from './test-result.svelte';

  const { saved }: { saved: PostgresStatus | null } = $props();

  const task = new Task();
  let dialog: 'form' | 'remove' | null = $state(null);
  let draft: PostgresSettings = $state({ url: '', personal: false, after_each_load: false });
  const result = new TestResult(() => saved?.trouble?.message ?? null);
  let published: Published | null = $state.raw(null);

  function forget(): void {
    [result.passed, published, task.problem] = [false, null, null];
  }

  function edit(): void {
    draft = { url: '', personal: saved?.personal ?? false, after_each_load: saved?.after_each_load ?? false };
    dialog = 'form';
  }

  async function test(): Promise<void> {
    forget();
    result.passed = await task.run(backend.testPostgres);
  }

  async function publish(): Promise<void> {
    forget();
    await task.run(async (job) => (published = await backend.publish(job)));
    await app.attempt(() => app.refresh());
  }
</script>

{#if saved}
  {const last = $derived(saved.last_published_at)}
  <Card title="PostgreSQL" hint="The database gets a copy of the current records. This workspace stays the original.">
    {#snippet actions()}
      <Button disabled={task.running} onclick={test}>Test</Button>
      <Button kind="primary" icon="export" disabled={task.running} onclick={publish}>Publish now</Button>
    {/snippet}
    <Facts
      facts={[
        ['Database', saved.database],
        ['Publishes', saved.after_each_load ? 'After each load, fix and undo' : 'When you ask'],
        ['Names and SSNs', saved.personal ? 'Published in full' : 'Masked'],
        ['Last published', last ? when(last) : 'Not yet'],
      ]}
    />
    <div class="row">
      <Button small disabled={task.running} onclick={edit}>Change</Button>
      <Button small kind="quiet" disabled={task.running} onclick={() => (dialog = 'remove')}>Remove</Button>
    </div>
    <Working {task} label="Connecting to the database" />
    {#if result.passed}
      <Notice tone="good"><p>The database answers, and Vouch may publish to it.</p></Notice>
    {/if}
    {#if !task.running}
      <ProblemNotice problem={task.problem ?? saved.trouble} />
    {/if}
  </Card>
  {#if published}
    <Card title="Published" hint="Only rows that were new or different were written." flush>
      <Table label="Published tables">
        <thead>
          <tr>
            <th>Table</th>
            <th class="figure">Rows</th>
            <th class="figure">Written</th>
            <th class="figure">Removed</th>
          </tr>
        </thead>
        <tbody>
          {#each [...published.records, published.errors, published.audit] as table (table.table)}
            <tr>
              <th scope="row">{table.table}</th>
              <td class="figure">{count(table.rows)}</td>
              <td class="figure">{count(table.written)}</td>
              <td class="figure">{count(table.removed)}</td>
            </tr>
          {/each}
        </tbody>
      </Table>
    </Card>
  {/if}
{:else}
  <Card>
    <Empty
      icon="table"
      title="Share the records with your team"
      text="Vouch can keep a copy of its records in a PostgreSQL database, for reports and other systems. Ask whoever looks after the database for its address."
    >
      <Button kind="primary" onclick={edit}>Set up a database</Button>
    </Empty>
  </Card>
{/if}

{#if dialog === 'form'}
  <FormDialog
    title={saved ? 'Change the database' : 'Set up a database'}
    confirm="Save"
    run={() => backend.savePostgres(draft).then(forget)}
    onclose={() => (dialog = null)}
  >
    <TextField
      label="Database address"
      placeholder="postgresql://user:password@host:5432/database"
      hint={saved
        ? `Leave it blank to keep ${saved.database}.`
        : 'Vouch keeps the password, and will not show it again.'}
      bind:value={draft.url}
    />
    <Checkbox
      label="Publish after each load"
      hint="And after each fix and undo."
      bind:checked={draft.after_each_load}
    />
    <Checkbox
      label="Publish names, SSNs and bank numbers in full"
      hint="Anyone who can read the database will see them. Otherwise they are masked."
      bind:checked={draft.personal}
    />
  </FormDialog>
{:else if dialog === 'remove'}
  <FormDialog
    danger
    title="Stop publishing?"
    hint="Vouch will forget the database's address. What it has published stays there, and will go out of date."
    confirm="Stop publishing"
    run={() => backend.removePostgres().then(forget)}
    onclose={() => (dialog = null)}
  />
{/if}
