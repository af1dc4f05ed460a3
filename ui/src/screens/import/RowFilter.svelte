<!-- @component The values of one column, with a tick for each whose rows are taken, or else set aside. -->
<script lang="ts" module>
  export type FilterKind = 'only' | 'except';
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Checkbox from '../../lib/components/Checkbox.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import SelectField from '../../lib/components/SelectField.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import { counted } from '../../lib/format';
  import { toggled } from '../../lib/options';
  import { Query } from '../../lib/query.svelte';
  import { flow } from './flow.svelte';

  interface Props {
    file: string;
    column: string;
    ticked: string[];
    kind: FilterKind;
    onchange: (kind: FilterKind, ticked: string[]) => void;
    onremove: () => void;
  }
  const { file, column, ticked, kind, onchange, onremove }: Props = $props();

  const SHOWN = 24;
  let search: string = $state('');
  const found = new Query((job) =>
    backend.columnValues(
      file,
      untrack(() => flow.options),
      column,
      job(),
    ),
  );
  const values: [string, number][] = $derived.by(() => {
    const inFile = found.value ?? [];
    const absent = ticked.filter((value) => !inFile.some(([other]) => other === value));
    return [...absent.map((value): [string, number] => [value, 0]), ...inFile];
  });
  const shown: [string, number][] = $derived(
    values
      .filter(([value]) => value.toLowerCase().includes(search.toLowerCase()))
      .filter(([value], index) => index < SHOWN || ticked.includes(value)),
  );
</script>

<div class="filter stack tight" role="group" aria-label="Rows to take by {column}">
  <div class="row">
    <SelectField
      bare
      label="Kind of filter by {column}"
      value={kind}
      options={[
        ['only', 'Take only the rows'],
        ['except', 'Take all rows except those'],
      ]}
      onchange={(other) => onchange(other, ticked)}
    />
    <p class="grow">where <strong>{column}</strong> is:</p>
    {#if values.length > SHOWN}<TextField
        bare
        label="Find a value"
        placeholder="Find a value"
        bind:value={search}
      />{/if}
    <Button small kind="quiet" onclick={onremove}>Remove this filter</Button>
  </div>
  <ProblemNotice problem={found.problem} />
  {#if found.value}
    <div class="form-grid">
      {#each shown as [value, rows], index (index)}
        <Checkbox
          label={value || '(blank)'}
          hint={counted(rows, 'row')}
          checked={ticked.includes(value)}
          onchange={(on) => onchange(kind, toggled(ticked, value, on))}
        />
      {/each}
    </div>
    {#if ticked.length === 0}<p class="muted small">With none ticked, every row is taken.</p>{/if}
  {:else if found.waiting}
    <p class="muted">Reading the column…</p>
  {/if}
</div>

<style>
  .filter {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
