<!-- @component Which rows to take, by the values in some columns. -->
<script lang="ts">
  import Card from '../../lib/components/Card.svelte';
  import Disclosure from '../../lib/components/Disclosure.svelte';
  import SelectField from '../../lib/components/SelectField.svelte';
  import { without } from '../../lib/options';
  import type { Inspection } from '../../lib/types';
  import { flow } from './flow.svelte';
  import RowFilter, { type FilterKind } from './RowFilter.svelte';

  const { file, inspection }: { file: string; inspection: Inspection } = $props();

  const filters: Record<FilterKind, Record<string, string[]>> = $derived({
    only: flow.settings.only ?? {},
    except: flow.settings.except ?? {},
  });
  /** Columns that have been chosen, whether or not any of their values has. */
  let chosen: Record<string, FilterKind> = $state.raw({});
  const kinds: Record<string, FilterKind> = $derived({
    ...chosen,
    ...Object.fromEntries(Object.keys(filters.except).map((column) => [column, 'except' as const])),
    ...Object.fromEntries(Object.keys(filters.only).map((column) => [column, 'only' as const])),
  });
  const columns: string[] = $derived(Object.keys(kinds));

  function set(column: string, kind: FilterKind, values: string[]): void {
    chosen = { ...kinds, [column]: kind };
    const change = { only: without(filters.only, column), except: without(filters.except, column) };
    if (values.length > 0) change[kind][column] = values;
    flow.changeSettings(change);
  }

  function remove(column: string): void {
    set(column, 'only', []);
    chosen = without(chosen, column);
  }
</script>

<Card>
  <Disclosure label="Take only some rows" open={columns.length > 0}>
    {#each Object.entries(kinds) as [column, kind] (column)}
      <RowFilter
        {file}
        {column}
        {kind}
        ticked={filters[kind][column] ?? []}
        onchange={(kind, values) => set(column, kind, values)}
        onremove={() => remove(column)}
      />
    {/each}
    <div class="form-grid">
      {#key columns.length}
        <SelectField
          label="Filter by a column"
          hint="Other rows are set aside, and listed in the report with their amounts."
          value=""
          options={[
            ['', 'Choose…'],
            ...inspection.columns.filter((name) => !columns.includes(name)).map((name) => [name, name] as const),
          ]}
          onchange={(column) => (chosen = { ...kinds, [column]: 'only' })}
        />
      {/key}
    </div>
  </Disclosure>
</Card>
