<!-- @component Which rows to take, by the values in some columns. -->
<script lang="ts">
  import Card from '../../lib/components/Card.svelte';
  import Disclosure from '../../lib/components/Disclosure.svelte';
  import SelectField from '../../lib/components/SelectField.svelte';
  import { without } from '../../lib/options';
  import type { Inspection } from '../../lib/types';
  import { flow } from './flow.svelte';
  import RowFilter from './RowFilter.svelte';

  const { file, inspection }: { file: string; inspection: Inspection } = $props();

  const only: Record<string, string[]> = $derived(flow.settings.only ?? {});
  /** Columns that have been chosen, whether or not any of their values has. */
  let chosen: string[] = $state.raw([]);
  const columns: string[] = $derived([...chosen, ...Object.keys(only).filter((column) => !chosen.includes(column))]);

  function take(column: string, values: string[]): void {
    chosen = columns;
    flow.changeSettings({ only: values.length > 0 ? { ...only, [column]: values } : without(only, column) });
  }

  function remove(column: string): void {
    take(column, []);
    chosen = chosen.filter((other) => other !== column);
  }
</script>

<Card>
  <Disclosure label="Take only some rows" open={Object.keys(only).length > 0 || chosen.length > 0}>
    {#each columns as column (column)}
      <RowFilter
        {file}
        {column}
        taken={only[column] ?? []}
        onchange={(values) => take(column, values)}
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
          onchange={(column) => (chosen = [...columns, column])}
        />
      {/key}
    </div>
  </Disclosure>
</Card>
