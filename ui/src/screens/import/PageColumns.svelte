<!-- @component A PDF's or a printed report's page, with lines between its columns that a person can move. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import PageDrawing from '../../lib/components/PageDrawing.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import { noOptions, noReadOptions } from '../../lib/options';
  import { Query } from '../../lib/query.svelte';
  import type { Inspection, Reading } from '../../lib/types';
  import { added, middleAfter, moved } from './edges';
  import { flow } from './flow.svelte';

  const { file, inspection, reading }: { file: string; inspection: Inspection; reading: Reading } = $props();

  let number = $state(1);
  /** The line that was last used. */
  let chosen: number | null = $state(null);
  /** The edges while a line is being dragged. */
  let dragged: number[] | null = $state(null);
  let layer: HTMLElement | undefined = $state();

  // The page's words do not depend on the lines, so moving one does not fetch them again.
  const encoding = $derived(flow.options.read.encoding);
  const source = $derived(inspection.source.name);
  const page = new Query(() =>
    backend.filePage(file, { ...noOptions(), source, read: { ...noReadOptions(), encoding } }, number),
  );

  const previewed = $derived(reading.value.split(',').filter(Boolean).map(Number));
  const given = $derived(flow.options.read.column_edges ?? []);
  const edges: number[] = $derived(dragged ?? (given.length > 0 ? given : previewed));
  /** The page's width, in the edges' unit. */
  const width = $derived(page.value ? Math.floor(page.value.width / page.value.edge_unit) : 0);

  function place(next: number[]): void {
    dragged = null;
    flow.change(({ read }) => (read.column_edges = [...next]));
  }

  async function focusLine(index: number): Promise<void> {
    await tick();
    layer?.querySelectorAll<HTMLElement>('[role=slider]')[index]?.focus();
  }

  function add(at: number): void {
    const next = added(edges, at);
    place(next);
    void focusLine(next.indexOf(Math.round(at)));
  }

  function remove(index: number): void {
    // With no lines at all, Vouch would find them afresh.
    if (edges.length < 2) return;
    place(edges.filter((_, at) => at !== index));
    void focusLine(Math.max(0, index - 1));
  }

  function pointedAt({ clientX }: MouseEvent): number {
    const box = layer?.getBoundingClientRect();
    return box ? Math.max(1, ((clientX - box.left) / box.width) * width) : 1;
  }

  function press(event: KeyboardEvent, index: number, edge: number): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) place(moved(edges, index, edge + step * (event.shiftKey ? 10 : 1), width));
    else if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
    else return;
    event.preventDefault();
  }
</script>

<Card
  flush
  title="The page"
  hint="Each line should run between two columns. Drag one to move it, or choose it and use the arrow keys."
>
  {#snippet actions()}
    <Button small onclick={() => add(middleAfter(edges, chosen, width))}>Add a line</Button>
    <Button small disabled={chosen === null || edges.length < 2} onclick={() => remove(chosen ?? 0)}>
      Remove line
    </Button>
    {#if reading.origin !== 'detected'}<Button small onclick={() => place([])}>Reset lines</Button>{/if}
    {#if page.value && !(page.value.number === 1 && page.value.is_last)}
      <Button small icon="left" aria-label="Previous page" disabled={number === 1} onclick={() => (number -= 1)} />
      <span class="small nowrap" aria-live="polite">Page {page.value.number}</span>
      <Button small icon="right" aria-label="Next page" disabled={page.value.is_last} onclick={() => (number += 1)} />
    {/if}
  {/snippet}
  <ProblemNotice problem={page.problem} />
  {#if page.value}
    <div class="desk">
      <PageDrawing picture={page.value}>
        <div
          class="lines"
          role="group"
          aria-label="Lines between the columns"
          bind:this={layer}
          ondblclick={(event) => event.target === layer && add(pointedAt(event))}
        >
          {#each edges as edge, index (index)}
            <div
              role="slider"
              tabindex="0"
              class={{ chosen: chosen === index }}
              aria-label="Line {index + 1}"
              aria-valuemin={edges[index - 1] ?? 0}
              aria-valuemax={edges[index + 1] ?? width}
              aria-valuenow={edge}
              style:left="{(100 * edge * page.value.edge_unit) / page.value.width}%"
              onfocus={() => (chosen = index)}
              onkeydown={(event) => press(event, index, edge)}
              onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
              onpointermove={(event) => {
                if (event.buttons === 1) dragged = moved(edges, index, pointedAt(event), width);
              }}
              onlostpointercapture={() => dragged && place(dragged)}
            ></div>
          {/each}
        </div>
      </PageDrawing>
    </div>
  {/if}
</Card>

<style>
  .desk {
    max-height: 380px;
    padding: var(--space-3);
    overflow: auto;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
  .lines {
    position: absolute;
    inset: 0;
    overflow: hidden;
    user-select: none;
    -webkit-user-select: none;
  }
  [role='slider'] {
    position: absolute;
    inset-block: 0;
    width: 13px;
    translate: -50%;
    background: linear-gradient(#1d6fd1, #1d6fd1) center / 1px 100% no-repeat;
    cursor: col-resize;
    outline-offset: -2px;
    touch-action: none;
  }
  [role='slider']::before {
    content: '';
    position: absolute;
    inset: 0 2px auto;
    height: 12px;
    border-radius: 0 0 4px 4px;
    background: #1d6fd1;
  }
  [role='slider']:hover,
  [role='slider'].chosen {
    background-size: 3px 100%;
  }
</style>
