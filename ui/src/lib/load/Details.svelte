<!-- @component How a load was made: its file, how that was read, its columns, tables and exports. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import { backend } from '../backend';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import Facts from '../components/Facts.svelte';
  import Table from '../components/Table.svelte';
  import { counted, fileName, size } from '../format';
  import { ORIGINS, sourceText } from '../mapping/choices';
  import { TABLES } from '../reference/tables';
  import type { Load } from '../types';
  import { stamped } from './stamp';
  import { fieldsInUse } from './values';

  const { load }: { load: Load } = $props();

  const inUse: string[] = $derived(fieldsInUse(load));
</script>

<Card title="The file">
  <Facts
    facts={[
      ['Name', `${load.file.name} (${size(load.file.bytes)})`],
      ['SHA-256', load.file.sha256],
      ['Record type', `${load.record_type.title}, version ${load.record_type.version}`],
      ['Checked', stamped(load.begun)],
      [load.released ? 'Released' : 'Loaded', load.committed && stamped(load.committed)],
      ['Held because', load.released ? load.holds.map(({ message }) => message).join(' ') : null],
      ['Undone', load.undone && stamped(load.undone)],
      ['Rounded', load.rounded_cells > 0 ? counted(load.rounded_cells, 'cell') : null],
      ...load.tables.map((table): [string, string] => [
        TABLES[table.kind].title,
        `Version ${table.version}, ${table.file_name}`,
      ]),
      ['Saved settings used', load.saved_settings.join('\n')],
      ['Notes', load.notes.join('\n')],
    ]}
  />
</Card>

{#if load.exports.length > 0}
  <Card flush title="Exports">
    <Table label="Exports">
      <thead><tr><th>When</th><th>Files</th><th><span class="spoken">Folder</span></th></tr></thead>
      <tbody>
        {#each load.exports as { stamp, files, folder }, index (index)}
          <tr>
            <td>{stamped(stamp)}</td>
            <td>{files.map(fileName).join(', ')}</td>
            <td class="figure">
              <Button small title={folder} onclick={() => app.attempt(() => backend.reveal(folder))}>
                Show the folder
              </Button>
            </td>
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
{/if}

<Card flush title="How it was read">
  <Table label="How it was read">
    <thead><tr><th>Reading</th><th>Decided</th><th>Evidence</th></tr></thead>
    <tbody>
      {#each load.readings as reading (reading.setting)}
        <tr>
          <th scope="row">{reading.label}</th>
          <td class="nowrap">{ORIGINS[reading.origin]}</td>
          <td class="muted">{reading.evidence}</td>
        </tr>
      {/each}
    </tbody>
  </Table>
</Card>

<Card
  flush
  title="Columns"
  hint={load.extra_columns.length > 0 ? `Not used: ${load.extra_columns.join(', ')}.` : undefined}
>
  <Table label="Columns">
    <thead><tr><th>Field</th><th>Comes from</th><th>Why</th></tr></thead>
    <tbody>
      {#each load.fields.filter(({ field }) => inUse.includes(field)) as match (match.field)}
        <tr>
          <th scope="row">{match.title}</th>
          <td>{sourceText(match.source)}</td>
          <td class="muted">{match.reason}</td>
        </tr>
      {/each}
    </tbody>
  </Table>
</Card>
