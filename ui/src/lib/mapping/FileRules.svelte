<!-- @component The settings that hold for a vendor's whole file. -->
<script lang="ts">
  import Checkbox from '../components/Checkbox.svelte';
  import Disclosure from '../components/Disclosure.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import WordList from '../components/WordList.svelte';
  import { shift } from '../decimal';
  import { list, title } from '../format';
  import { toggled } from '../options';
  import type { Settings, TypeInfo } from '../types';
  import { DATE_ORDERS, DECIMAL_MARKS, REPEATS } from './choices';

  interface Props {
    type: TypeInfo;
    settings: Settings;
    /** The source has loads, so its key is settled. */
    keyFixed: boolean;
    onchange: (change: Partial<Settings>) => void;
  }
  const { type, settings, keyFixed, onchange }: Props = $props();

  const FROM_FILE = ['', 'As the file proves'] as const;
  const YEAR_FIRST = ['ymd', 'Year first (25/03/31)'] as const;
  const ADD_DISTINCT = ['distinct', 'Add them up, unless one may be a copy'] as const;
  /** Lines that have a work date are added up unless the source says otherwise. */
  const addsLines: boolean = $derived(settings.add_lines ?? settings.mapping['work_date']?.kind === 'columns');
  const extraKey: string[] = $derived(settings.extra_key ?? []);
  /** As typed, so that "7.0" is not rewritten on the way to "7.05". */
  let percent: string | null = $state(null);

  function typePercent(text: string): void {
    percent = text;
    onchange({ max_reject_rate: shift(text.replace('%', '').replace(/\.$/, ''), -2) || null });
  }
</script>

<div class="form-grid">
  <SelectField
    label="Dates"
    value={settings.year_first ? 'ymd' : (settings.date_order ?? '')}
    options={[FROM_FILE, ...DATE_ORDERS, YEAR_FIRST]}
    onchange={(value) => onchange({ date_order: value === 'ymd' ? null : value || null, year_first: value === 'ymd' })}
  />
  <SelectField
    label="Before the cents"
    value={settings.decimal ?? ''}
    options={[FROM_FILE, ...DECIMAL_MARKS]}
    onchange={(value) => onchange({ decimal: value || null })}
  />
  {#if type.key.length > 0}
    <SelectField
      label="Rows for the same {type.singular}"
      value={settings.repeats ?? (addsLines ? 'distinct' : 'quarantine')}
      options={type.pays_people ? [...REPEATS, ADD_DISTINCT] : REPEATS}
      onchange={(how) => onchange(how === 'distinct' ? { repeats: null, add_lines: true } : { repeats: how })}
    />
  {/if}
  <TextField
    label="Hold the load above (%)"
    hint="The share of rows that may be quarantined."
    inputmode="decimal"
    placeholder={shift(type.max_reject_rate, 2)}
    bind:value={() => percent ?? shift(settings.max_reject_rate ?? '', 2), typePercent}
  />
  <WordList
    label="Words that mean blank"
    hint="Such as N/A or NULL."
    words={settings.null_words ?? []}
    onchange={(null_words) => onchange({ null_words })}
  />
</div>
{#if type.key.length > 0 && !type.pays_people}
  <p class="muted">
    Each {type.singular} is known by its {list([...type.key, ...extraKey].map((name) => title(type, name)))}.
  </p>
  {#if !keyFixed}
    <Disclosure label="Tell {type.plural} apart by more fields">
      <p class="muted small">For a sender who reuses ids. This cannot change after the source’s first load.</p>
      <div class="form-grid">
        {#each type.fields.filter((field) => !type.key.includes(field.name)) as field (field.name)}
          <Checkbox
            label={field.title}
            checked={extraKey.includes(field.name)}
            onchange={(on) => onchange({ extra_key: toggled(extraKey, field.name, on) })}
          />
        {/each}
      </div>
    </Disclosure>
  {/if}
{/if}
