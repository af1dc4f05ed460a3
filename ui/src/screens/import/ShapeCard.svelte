<!-- @component How the file's rows are turned into a plain table: each step, with the rows as they are before it. -->
<script lang="ts">
  import Badge from '../../lib/components/Badge.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Disclosure from '../../lib/components/Disclosure.svelte';
  import type { ShapeInfo, ShapeStep, StepChoice, StepKind } from '../../lib/types';
  import FileRows from './FileRows.svelte';
  import { flow } from './flow.svelte';
  import ShapeStepLine from './ShapeStepLine.svelte';

  const { shape, headings }: { shape: ShapeInfo; headings: string[] } = $props();

  /** A step that she chose stays in sight even if it does not fit yet, so that she can give it its columns. */
  const steps: ShapeStep[] = $derived(flow.options.settings.shape ?? shape.steps.map(({ step }) => step));
  const others: StepChoice[] = $derived(shape.choices.filter(({ kind }) => !steps.some((step) => step.kind === kind)));
  let choosing: boolean = $state(false);

  function change(kind: StepKind, step: ShapeStep | null): void {
    const kept = $state.snapshot(steps).filter((other) => other.kind !== kind);
    flow.changeSettings({ shape: step ? [...kept, step] : kept });
    choosing = false;
  }
</script>

{#snippet chooser(label: string)}
  <Disclosure {label} bind:open={choosing}>
    <div class="choices" role="group" aria-label="Shapes">
      {#each others as { kind, title, explanation } (kind)}
        <button type="button" onclick={() => change(kind, { kind, columns: {}, told_by: null })}>
          <strong>{title}</strong>
          <span class="muted small">{explanation}</span>
        </button>
      {/each}
    </div>
  </Disclosure>
{/snippet}

{#if steps.length === 0}
  {@render chooser('Not one record on each row? Choose how the file is laid out')}
{:else}
  <Card title="This file is not a plain table" hint="Vouch rearranges it as below, and the source remembers how.">
    {#snippet actions()}
      {#if shape.proposed}<Badge tone="info" icon="question">Proposed: Continue accepts it</Badge>{/if}
    {/snippet}
    {#each shape.choices as choice (choice.kind)}
      {const step = $derived(steps.find(({ kind }) => kind === choice.kind))}
      {#if step}
        <ShapeStepLine
          {choice}
          {step}
          {headings}
          fitted={shape.steps.find((fitted) => fitted.step.kind === choice.kind)}
          onchange={(changed) => change(choice.kind, changed)}
        />
      {/if}
    {/each}
    {#if shape.before.length > 0}<FileRows rows={shape.before} />{/if}
    {@render chooser('Add a step')}
  </Card>
{/if}

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: var(--space-2);
  }
  .choices button {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: 2px;
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .choices button:hover {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
