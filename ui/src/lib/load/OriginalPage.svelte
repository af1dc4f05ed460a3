<!-- @component The page of a PDF or a printed report that a line is on, with its figures picked out. Else nothing. -->
<script lang="ts">
  import { backend } from '../backend';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import PageDrawing from '../components/PageDrawing.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { placeOf, rowOf } from '../line';
  import { Query } from '../query.svelte';
  import type { GridRow, PageText } from '../types';

  const { load, row, headers }: { load: string; row: GridRow; headers: string[] } = $props();

  /** The line's cells that came from a place in the file. */
  const cells = $derived(
    row.cells.flatMap((text, at) => {
      const place = row.origins.length > 0 ? placeOf(row.origins[at] ?? '') : { row: rowOf(row.index), column: at };
      return text.trim() && place ? [{ at, ...place }] : [];
    }),
  );
  /** The one cell that is picked out, or with null all of them. */
  let chosen: number | null = $state(null);
  const shown = $derived(cells.filter(({ at }) => chosen === null || at === chosen));
  const pageRow = $derived(chosen === null ? rowOf(row.index) : (shown[0]?.row ?? 1));
  const page = new Query(() => backend.originalPage(load, pageRow));

  const marked = (text: PageText): boolean =>
    shown.some(({ row, column }) => row === text.row && column === text.column);

  let desk: HTMLElement | undefined = $state();
  $effect(() => {
    void shown;
    const marks = page.value ? [...(desk?.querySelectorAll(`[data-row="${pageRow}"]`) ?? [])] : [];
    const mark = marks[0]?.getBoundingClientRect();
    if (desk && mark) desk.scrollTop += mark.top - desk.getBoundingClientRect().top - desk.clientHeight / 3;
  });
</script>

<ProblemNotice problem={page.problem} />
{#if page.value}
  <Card flush title="On page {page.value.number}" hint="Choose a value to see where it is printed.">
    <div class="values row wrap" role="group" aria-label="Values to find">
      {#each cells as { at } (at)}
        <Button
          small
          kind={chosen === at ? 'primary' : 'plain'}
          aria-pressed={chosen === at}
          onclick={() => (chosen = chosen === at ? null : at)}
        >
          {headers[at] || `Column ${at + 1}`}
        </Button>
      {/each}
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="desk" role="region" aria-label="The page" tabindex="0" bind:this={desk}>
      <PageDrawing picture={page.value} {marked} />
    </div>
  </Card>
{/if}

<style>
  .values {
    padding: 0 var(--space-4) var(--space-3);
  }
  .desk {
    max-height: 300px;
    padding: var(--space-3);
    overflow: auto;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
