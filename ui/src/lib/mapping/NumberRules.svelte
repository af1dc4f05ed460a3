<!-- @component How a number field's columns count: their unit, a column to take off, and a column of signs. -->
<script lang="ts">
  import Button from '../components/Button.svelte';
  import SelectField from '../components/SelectField.svelte';
  import type { ColumnSettings, FieldInfo } from '../types';
  import { UNITS } from './column-settings';

  interface Props {
    field: FieldInfo;
    /** The columns that it is read from, and all of the file's. */
    headings: string[];
    columns: string[];
    settings: ColumnSettings;
    onchange: (edit: (settings: ColumnSettings) => void) => void;
  }
  const { field, headings, columns, settings, onchange }: Props = $props();

  const subtracted: string[] = $derived(settings.subtract[field.name] ?? []);
  const others: (readonly [string, string])[] = $derived(
    columns.filter((name) => !headings.includes(name) && !subtracted.includes(name)).map((name) => [name, name]),
  );

  function subtract(names: string[]): void {
    onchange((given) => (given.subtract[field.name] = names));
  }
</script>

<div class="rules stack tight">
  <div class="form-grid">
    {#each headings as heading (heading)}
      <SelectField
        label="The figures under {heading} are"
        value={settings.units[heading] ?? ''}
        options={heading in settings.units ? UNITS : [['', 'What the heading says'], ...UNITS]}
        onchange={(unit) => unit && onchange((given) => (given.units[heading] = unit))}
      />
    {/each}
    {#key subtracted.length}
      <SelectField
        label="Subtract a column"
        value=""
        options={[['', 'Choose…'], ...others]}
        onchange={(name) => subtract([...subtracted, name])}
      />
    {/key}
    <SelectField
      label="Take the sign from"
      hint="A column of DR and CR. Credits are negative."
      value={settings.signs[field.name] ?? ''}
      options={[['', 'No column'], ...others]}
      onchange={(name) => onchange((given) => (given.signs[field.name] = name))}
    />
  </div>
  {#each subtracted as name (name)}
    <p class="row">
      minus <strong>{name}</strong>
      <Button
        kind="quiet"
        icon="close"
        aria-label="Stop subtracting {name}"
        onclick={() => subtract(subtracted.filter((other) => other !== name))}
      />
    </p>
  {/each}
</div>

<style>
  .rules {
    margin-top: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
