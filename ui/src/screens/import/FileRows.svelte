<!-- @component A file's first rows as a spreadsheet shows them, before any step of a shape. -->
<script lang="ts">
  import Table from '../../lib/components/Table.svelte';
  import { columnLetters } from '../../lib/line';

  const { rows }: { rows: string[][] } = $props();

  const SHOWN = 6;
  let all: boolean = $state(false);
  const filled = $derived(
    rows.map((cells, at) => ({ cells, number: at + 1 })).filter(({ cells }) => cells.some(Boolean)),
  );
  const width: number = $derived(Math.max(...rows.map((cells) => cells.length)));
</script>

<div class="stack tight">
  <div class="row">
    <h3 class="grow">Before: as the file has it</h3>
    {#if filled.length > SHOWN}
      <button type="button" class="link small" onclick={() => (all = !all)}>{all ? 'Fewer rows' : 'More rows'}</button>
    {/if}
  </div>
  <div class="frame">
    <Table label="The file's rows before they are rearranged">
      <thead>
        <tr>
          <td></td>
          {#each { length: width }, column (column)}<th scope="col">{columnLetters(column)}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each all ? filled : filled.slice(0, SHOWN) as { cells, number } (number)}
          <tr>
            <th scope="row" class="figure muted">{number}</th>
            {#each { length: width }, column (column)}<td class="truncate">{cells[column]}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </Table>
  </div>
</div>

<style>
  .frame {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  th,
  td {
    max-width: 220px;
    padding-block: 3px;
  }
  [scope='row'] {
    width: 1%;
    font-weight: 400;
  }
</style>
