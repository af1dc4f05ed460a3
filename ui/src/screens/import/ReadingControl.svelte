<!-- @component Overrides one decision about how the file is read. Shows nothing for one that cannot be changed. -->
<script lang="ts">
  import SelectField from '../../lib/components/SelectField.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import { DATE_ORDERS, DECIMAL_MARKS, DELIMITERS, ENCODINGS, QUOTES } from '../../lib/mapping/choices';
  import { flow } from './flow.svelte';
  import SheetPicker from './SheetPicker.svelte';

  const { setting, sheets }: { setting: string; sheets: string[] } = $props();

  const AUTOMATIC = ['', 'Let Vouch work it out'] as const;
  const choices: Record<string, [string, [string, string][]]> = $derived({
    encoding: ['Encoding', ENCODINGS],
    delimiter: ['Separator', DELIMITERS],
    quote: ['Quotation mark', QUOTES],
  });
</script>

{#if setting === 'sheet'}
  <SheetPicker {sheets} />
{:else if setting === 'encoding' || setting === 'delimiter' || setting === 'quote'}
  {const [label, options] = $derived(choices[setting] ?? ['', []])}
  <SelectField
    {label}
    value={flow.options.read[setting] ?? ''}
    options={[AUTOMATIC, ...options]}
    onchange={(value) => flow.change(({ read }) => (read[setting] = value || null))}
  />
{:else if setting === 'header_row'}
  <TextField
    label="Row of the headings"
    inputmode="numeric"
    placeholder={String(flow.inspection?.header_row ?? '')}
    bind:value={
      () => String(flow.options.read.header_row ?? ''),
      (text) => flow.change(({ read }) => (read.header_row = parseInt(text.replace(/\D/g, '')) || null))
    }
  />
{:else if setting === 'date_order'}
  <SelectField
    label="Dates"
    value={flow.options.settings.date_order ?? ''}
    options={[AUTOMATIC, ...DATE_ORDERS]}
    onchange={(value) => flow.changeSettings({ date_order: value || null })}
  />
{:else if setting === 'decimal'}
  <SelectField
    label="Before the cents"
    value={flow.options.settings.decimal ?? ''}
    options={[AUTOMATIC, ...DECIMAL_MARKS]}
    onchange={(value) => flow.changeSettings({ decimal: value || null })}
  />
{/if}
