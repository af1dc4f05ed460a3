<!-- @component The file's first rows as they were read, then later ones whose accents show if the encoding is right. -->
<script lang="ts">
  import Table from '../../lib/components/Table.svelte';
  import { shortLineName } from '../../lib/line';
  import type { Inspection, PreviewRow } from '../../lib/types';

  const { inspection }: { inspection: Inspection } = $props();

  const SHOWN = 20;
  const rows: PreviewRow[] = $derived(inspection.rows.slice(0, SHOWN));
  const accented: PreviewRow[] = $derived(
    inspection.accented_rows.filter(
      ({ index }) => inspection.shape.steps.length === 0 && index > (rows.at(-1)?.index ?? 0),
    ),
  );
  const width: number = $derived(Math.max(inspection.headers.length, ...rows.map(({ cells }) => cells.length)));
</script>

{#snippet line(row: PreviewRow)}
  <tr>
    <th scope="row" class="figure muted">{shortLineName(row.index)}</th>
    {#each { length: width }, column (column)}<td class="truncate">{row.cells[column]}</td>{/each}
  </tr>
{/snippet}

<Table label="The first rows of the file">
  <tbody>
    {#each inspection.titles.filter(({ cells }) => cells.some(Boolean)) as row (row.index)}
      <tr class="muted">
        <th scope="row" class="figure">{shortLineName(row.index)}</th>
        <td colspan={width} class="truncate">{row.cells.filter(Boolean).join('  ·  ')}</td>
      </tr>
    {/each}
    <tr class="headings">
      <th scope="row" class="figure muted">{inspection.shape.steps.length > 0 ? '' : inspection.header_row}</th>
      {#each { length: width }, column (column)}
        {const heading = $derived(inspection.headers[column])}
        {#if heading}<th scope="col" class="truncate">{heading}</th>{:else}<td></td>{/if}
      {/each}
    </tr>
    {#each rows as row (row.index)}{@render line(row)}{/each}
    {#if accented.length > 0}
      <tr>
        <td colspan={width + 1} class="muted">Later rows with accents or symbols. Check that they read properly.</td>
      </tr>
      {#each accented as row (row.index)}{@render line(row)}{/each}
    {/if}
  </tbody>
</Table>

<style>
  th,
  td {
    max-width: 260px;
    padding-block: 6px;
  }
  tr:first-child > * {
    border-top: 0;
  }
  [scope='row'] {
    width: 1%;
    font-weight: 400;
    white-space: nowrap;
  }
  .headings {
    background: var(--accent-soft);
  }
  [scope='col'] {
    font-weight: 600;
  }
</style>
