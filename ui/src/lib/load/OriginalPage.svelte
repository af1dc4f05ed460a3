<!-- @component The page of a PDF or a printed report that some cells are on, with them picked out. Nothing otherwise. -->
<script lang="ts">
  import { backend } from '../backend';
  import Card from '../components/Card.svelte';
  import PageDrawing from '../components/PageDrawing.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { Query } from '../query.svelte';
  import type { PageText } from '../ipc/PageText';

  interface Props {
    load: string;
    /** The first decides the page. */
    cells: Pick<PageText, 'row' | 'column'>[];
  }
  const { load, cells }: Props = $props();

  const row = $derived(cells[0]?.row);
  const page = new Query(() => (row === undefined ? undefined : backend.originalPage(load, row)));
  const marked = (text: PageText): boolean =>
    cells.some(({ row, column }) => row === text.row && column === text.column);

  let desk: HTMLElement | undefined = $state();
  $effect(() => {
    void [page.value, cells];
    const mark = desk?.querySelector('.marked')?.getBoundingClientRect();
    if (desk && mark) desk.scrollTop += mark.top - desk.getBoundingClientRect().top - desk.clientHeight / 3;
  });
</script>

<ProblemNotice problem={page.problem} />
{#if page.value}
  <Card flush title="On page {page.value.number}">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="desk" role="region" aria-label="The page" tabindex="0" bind:this={desk}>
      <PageDrawing picture={page.value} {marked} />
    </div>
  </Card>
{/if}

<style>
  .desk {
    max-height: 300px;
    padding: var(--space-3);
    overflow: auto;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
