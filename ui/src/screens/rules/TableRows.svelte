<!-- @component One page of a reference table. -->
<script lang="ts">
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Table from '../../lib/components/Table.svelte';
  import { count, words } from '../../lib/format';
  import { Query } from '../../lib/query.svelte';
  import type { TableKind } from '../../lib/types';

  const { kind, version, search }: { kind: TableKind; version: number; search: string } = $props();

  const PAGE = 25;
  /** Another search or version starts from its first row. */
  let from: number = $derived.by(() => {
    void [version, search];
    return 0;
  });
  const page = new Query(() => backend.tableRows(kind, version, search, from, PAGE));

  const isFigure = (column: string): boolean => /(wage|rate)$/.test(column);
</script>

<ProblemNotice problem={page.problem} />
{#if page.value}
  {const { columns, rows, total } = $derived(page.value)}
  <Table label="Rows of the table">
    <thead>
      <tr>
        {#each columns as column, at (at)}<th class={{ figure: isFigure(column) }}>{words(column)}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, index (index)}
        <tr>
          {#each columns as column, at (at)}<td class={['truncate', { figure: isFigure(column) }]}>{row[at]}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </Table>
  <div class="pager row">
    <p class="grow muted" role="status">
      {total === 0
        ? 'No row matches. Try a shorter search.'
        : `${count(from + 1)} to ${count(from + rows.length)} of ${count(total)}`}
    </p>
    <Button small disabled={from === 0} onclick={() => (from -= PAGE)}>Previous</Button>
    <Button small disabled={from + PAGE >= total} onclick={() => (from += PAGE)}>Next</Button>
  </div>
{/if}

<style>
  td {
    max-width: 280px;
  }
  .pager {
    padding: var(--space-2) var(--space-4);
    border-top: 1px solid var(--line);
  }
</style>
