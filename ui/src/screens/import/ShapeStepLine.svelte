<!-- @component One step of a shape: what it does to this file, the columns that it works on, and a way to remove it. -->
<script lang="ts">
  import Button from '../../lib/components/Button.svelte';
  import SelectField from '../../lib/components/SelectField.svelte';
  import type { ColumnUse, ShapeStep, StepChoice, StepInfo } from '../../lib/types';

  interface Props {
    choice: StepChoice;
    step: ShapeStep;
    /** Undefined until it fits the file. */
    fitted: StepInfo | undefined;
    /** The file's headings, to choose from until it fits. */
    headings: string[];
    onchange: (step: ShapeStep | null) => void;
  }
  const { choice, step, fitted, headings, onchange }: Props = $props();

  let changing: boolean = $state(false);
  /** What she has chosen, over what Vouch found. */
  const columns: ShapeStep['columns'] = $derived({ ...fitted?.step.columns, ...step.columns });
  const options: [string, string][] = $derived((fitted?.headings ?? headings).map((heading) => [heading, heading]));

  /** A blank heading takes that column away. */
  function choose(use: ColumnUse, at: number, heading: string): void {
    const chosen = [...(columns[use] ?? [])];
    chosen[at] = heading;
    onchange({
      kind: step.kind,
      told_by: null,
      columns: { ...$state.snapshot(columns), [use]: chosen.filter(Boolean) },
    });
  }
</script>

<div class="stack tight" role="group" aria-label={choice.title}>
  <div class="row">
    <div class="grow">
      <h3>{choice.title}</h3>
      <p class="muted">{fitted?.evidence ?? choice.explanation}</p>
    </div>
    {#if choice.uses.length > 0 && fitted}
      <Button small icon="edit" onclick={() => (changing = !changing)}>Change columns</Button>
    {/if}
    <Button small icon="close" onclick={() => onchange(null)}>Remove</Button>
  </div>
  {#if changing || !fitted}
    <div class="form-grid">
      {#each choice.uses as [use, label] (use)}
        {const chosen = $derived(columns[use] ?? [])}
        <div class="stack tight">
          {#each [...chosen, ''] as heading, at (at)}
            <SelectField
              label={at === 0 ? label : `${label}, column ${at + 1}`}
              bare={at > 0}
              value={heading}
              options={[['', heading === '' && at > 0 ? 'Add another column' : 'No column'], ...options]}
              onchange={(value) => choose(use, at, value)}
            />
          {/each}
        </div>
      {/each}
    </div>
  {/if}
</div>
