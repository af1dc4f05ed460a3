<!-- @component One row of the grid, and beneath it what is wrong with it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ClassValue } from 'svelte/elements';
  import Icon, { type IconName } from '../components/Icon.svelte';
  import { shortLineName } from '../line';
  import type { GridRow, RowState, TypeInfo } from '../types';
  import { fieldOf, isFigure, shown } from './values';

  interface Props {
    row: GridRow;
    type: TypeInfo;
    /** The fields to show, or null for the file's own cells. */
    columns: string[] | null;
    width: number;
    /** The cell that Tab stops at, if it is in this row. The row's number is cell 0. */
    stop: number | null;
    onopen: (column: number) => void;
    onkey: (event: KeyboardEvent, column: number) => void;
  }
  const { row, type, columns, width, stop, onopen, onkey }: Props = $props();

  const STATES: Record<RowState, [IconName, string, string]> = {
    accepted: ['check', 'good', 'Accepted'],
    quarantined: ['bad', 'bad', 'Quarantined'],
    dismissed: ['close', 'muted', 'Dismissed'],
    set_aside: ['aside', 'muted', 'Set aside'],
  };
  const [icon, tone, word] = $derived(STATES[row.state]);

  interface Cell {
    text: string;
    faulty: boolean;
    edited: boolean;
    figure: boolean;
  }

  function fieldCell(name: string): Cell {
    const field = fieldOf(type, name);
    const faulty = row.faults.some((fault) => fault.field === name);
    const value = faulty ? undefined : row.values[name];
    const text = value === undefined ? (row.inputs[name] ?? '') : shown(field, value);
    return { text, faulty, edited: row.edited.includes(name), figure: isFigure(field) };
  }

  function fileCell(_: unknown, column: number): Cell {
    const faulty = row.faults.some((fault) => fault.columns.includes(column));
    return { text: row.cells[column] ?? '', faulty, edited: false, figure: false };
  }

  const cells: Cell[] = $derived(columns ? columns.map(fieldCell) : Array.from({ length: width }, fileCell));
  const remarks: boolean = $derived(row.state !== 'set_aside' && (row.faults.length > 0 || row.note !== null));
</script>

{#snippet cell(column: number, look: ClassValue, content: Snippet)}
  <button
    type="button"
    class={['cell', look]}
    data-cell="{row.index} {column}"
    tabindex={stop === column ? 0 : -1}
    onclick={() => onopen(column)}
    onkeydown={(event) => onkey(event, column)}
  >
    {@render content()}
  </button>
{/snippet}

{#snippet number()}
  <span class="spoken">Row</span><span class={tone} title={word}><Icon name={icon} size={14} /></span>
  <span class="muted">{shortLineName(row.index)}</span><span class="spoken">{word}</span>
{/snippet}

{#snippet wholeRow()}
  <em>{row.note ?? word}</em>
  {row.cells.filter(Boolean).join('  ·  ')}
{/snippet}

{#if row.state === 'set_aside'}
  <tr>
    <th scope="row">{@render cell(0, '', number)}</th>
    <td colspan={width} class="aside muted">{@render cell(1, 'truncate', wholeRow)}</td>
  </tr>
{:else}
  <tr class={row.state}>
    <th scope="row">{@render cell(0, '', number)}</th>
    {#each cells as { text, faulty, edited, figure }, at (at)}
      {#snippet value()}
        {#if faulty}<Icon name="warn" size={13} /><span class="spoken">Faulty:</span>
        {:else if edited}<Icon name="edit" size={13} /><span class="spoken">Fixed:</span>{/if}
        {#if text.trim()}{text}{:else}<span class={{ spoken: !faulty }}>(blank)</span>{/if}
      {/snippet}
      <td>{@render cell(at + 1, ['truncate', { faulty, edited, figure }], value)}</td>
    {/each}
  </tr>
  {#if remarks}
    <tr class="remarks">
      <td></td>
      <td colspan={width} class="small">
        {#if row.state === 'quarantined'}
          {#each row.faults as fault, index (index)}<p class="bad">{fault.message}</p>{/each}
        {/if}
        {#if row.note}<p class="muted">{row.note}</p>{/if}
      </td>
    </tr>
  {/if}
{/if}

<style>
  tr > th:first-child,
  tr > td,
  tr > td:last-child {
    padding: 0;
    vertical-align: middle;
  }
  th {
    width: 1%;
    font-weight: 400;
  }
  .cell {
    position: relative;
    display: block;
    width: 100%;
    height: 32px;
    padding: 0 var(--space-3);
    line-height: 32px;
    outline-offset: -2px;
    white-space: nowrap;
  }
  .cell.figure {
    text-align: right;
  }
  .cell:not(.figure) {
    max-width: 320px;
  }
  th .cell,
  td:last-child .cell {
    padding-inline: var(--space-3) var(--space-4);
  }
  button:hover {
    background: var(--sunken);
  }
  td .cell > :global(svg) {
    margin-right: var(--space-1);
    vertical-align: -2px;
  }
  .edited {
    color: var(--info);
  }
  .quarantined .faulty {
    background: var(--bad-soft);
    box-shadow: inset 0 -2px var(--bad);
    color: var(--bad);
    font-weight: 500;
  }
  .dismissed td button {
    color: var(--muted);
    text-decoration: line-through;
  }
  tr > td.aside {
    max-width: 0;
  }
  .aside .cell {
    max-width: none;
  }
  em {
    margin-right: var(--space-2);
  }
  .remarks td {
    border-top: 0;
  }
  .remarks p {
    padding: 2px var(--space-3) var(--space-1);
  }
</style>
