<!-- @component A line's cells under their headings, each with the cell of the file that it came from. -->
<script lang="ts">
  import Table from '../components/Table.svelte';
  import { columnLetters, rowOf } from '../line';
  import type { GridRow } from '../types';

  const { row, headers }: { row: GridRow; headers: string[] } = $props();

  function origin(column: number): string {
    return row.origins.length > 0 ? (row.origins[column] ?? '') : `${columnLetters(column)}${rowOf(row.index)}`;
  }
</script>

<Table label="The row in the original">
  <thead>
    <tr>
      {#each row.cells.keys() as at (at)}<th>{headers[at] || `Column ${at + 1}`}</th>{/each}
    </tr>
  </thead>
  <tbody>
    <tr>
      {#each row.cells as cell, at (at)}
        <td class="nowrap">
          {cell}
          {#if cell && origin(at)}<div class="muted small">Cell {origin(at)}</div>{/if}
        </td>
      {/each}
    </tr>
  </tbody>
</Table>
