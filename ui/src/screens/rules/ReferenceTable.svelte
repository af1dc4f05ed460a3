<!-- @component One reference table: browse any version, save a copy or a template, or import a new version. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Disclosure from '../../lib/components/Disclosure.svelte';
  import Empty from '../../lib/components/Empty.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import SelectField from '../../lib/components/SelectField.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import { when, whichDay } from '../../lib/load/stamp';
  import { Query } from '../../lib/query.svelte';
  import { TABLES } from '../../lib/reference/tables';
  import type { TableKind, TableVersion } from '../../lib/types';
  import ImportTable from '../../lib/reference/ImportTable.svelte';
  import ReuseTable from './ReuseTable.svelte';
  import TableRows from './TableRows.svelte';

  const { kind }: { kind: TableKind } = $props();

  const tables = new Query(() => backend.tables());
  let wanted: string = $state('');
  let search: string = $state('');
  let reusing: TableVersion | null = $state.raw(null);
  let importing: string | null = $state(null);

  const { title, purpose } = $derived(TABLES[kind]);
  const versions: TableVersion[] = $derived((tables.value ?? []).filter((table) => table.kind === kind));
  const table: TableVersion | undefined = $derived(
    versions.find(({ version }) => String(version) === wanted) ?? versions[0],
  );

  function pick(): void {
    void app.attempt(async () => (importing = (await backend.pickFiles('Import a table'))[0] ?? null));
  }

  function save(version: number | null): void {
    void app.attempt(async () => {
      const file = await backend.pickSave('Save the table', `${kind}-${version ?? 'template'}.csv`);
      if (file === null) return;
      await backend.exportTable(kind, version, file);
      app.say(`Saved ${file}`);
    });
  }

  function imported(): void {
    wanted = '';
  }
</script>

<ProblemNotice problem={tables.problem} />
{#if table}
  <Card flush {title} hint={purpose}>
    {#snippet actions()}
      <Button small onclick={() => save(null)}>Blank template</Button>
      <Button small icon="import" onclick={pick}>Import a new version</Button>
    {/snippet}
    <div class="tools stack tight">
      <div class="row">
        <div class="grow">
          <TextField bare label="Search the table" placeholder="Search the table" bind:value={search} />
        </div>
        <div class="grow">
          <SelectField
            bare
            label="Version"
            value={String(table.version)}
            options={versions.map(({ version, imported_at }, at) => [
              String(version),
              `Version ${version}, ${whichDay(imported_at)}${at === 0 ? ' (in use)' : ''}`,
            ])}
            onchange={(version) => (wanted = version)}
          />
        </div>
        {#if table !== versions[0]}<Button icon="undo" onclick={() => (reusing = table)}>
            Use this version again
          </Button>{/if}
        <Button icon="export" onclick={() => save(table.version)}>Save a copy</Button>
      </div>
      <p class="muted small">
        {table.file_name}, imported {when(table.imported_at)} by {table.imported_by}.
      </p>
      {#if table.note}<Disclosure label="About this table"><p class="muted">{table.note}</p></Disclosure>{/if}
    </div>
    <TableRows {kind} version={table.version} {search} />
  </Card>
{:else if tables.value}
  <Card>
    <Empty
      icon="table"
      title="No {title.toLowerCase()} yet"
      text="{purpose} Fill in the template, or import a CSV or Excel file that you have."
    >
      <Button kind="primary" icon="import" onclick={pick}>Import a table</Button>
      <Button onclick={() => save(null)}>Blank template</Button>
    </Empty>
  </Card>
{/if}

{#if reusing}<ReuseTable table={reusing} ondone={imported} onclose={() => (reusing = null)} />{/if}
{#if importing !== null}<ImportTable
    {kind}
    file={importing}
    ondone={imported}
    onclose={() => (importing = null)}
  />{/if}

<style>
  .tools {
    padding: 0 var(--space-4) var(--space-3);
  }
</style>
