<!-- @component What is said of one file and not saved: its run, and the vendor's own figures for it. -->
<script lang="ts">
  import Checkbox from '../../lib/components/Checkbox.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import WholeNumberField from '../../lib/components/WholeNumberField.svelte';
  import { without } from '../../lib/options';
  import type { TypeInfo } from '../../lib/types';
  import { flow } from './flow.svelte';

  const { type }: { type: TypeInfo } = $props();

  function setTotal(field: string, total: string): void {
    flow.change(({ manifest }) => {
      manifest.totals = total ? { ...manifest.totals, [field]: total } : without(manifest.totals, field);
    });
  }
</script>

<p class="muted">If the vendor told you what the file should come to, enter it. A load that differs is held.</p>
<div class="form-grid">
  <WholeNumberField
    label="Expected rows"
    value={flow.options.manifest.rows}
    onchange={(rows) => flow.change(({ manifest }) => (manifest.rows = rows))}
  />
  {#each type.fields.filter(({ kind }) => kind === 'number') as field (field.name)}
    <TextField
      label="Expected total of {field.title}"
      inputmode="decimal"
      bind:value={() => flow.options.manifest.totals[field.name] ?? '', (total) => setTotal(field.name, total)}
    />
  {/each}
  <TextField
    label="Expected SHA-256 checksum"
    bind:value={
      () => flow.options.manifest.sha256 ?? '',
      (text) => flow.change(({ manifest }) => (manifest.sha256 = text || null))
    }
  />
  {#if type.pays_people}
    <TextField
      label="Name of an extra run"
      placeholder="Such as bonus"
      bind:value={() => flow.options.change.run ?? '', (run) => flow.change(({ change }) => (change.run = run || null))}
    />
  {/if}
</div>
{#if type.pays_people}
  <Checkbox
    label="This file is an adjustment"
    hint="Its rows may be negative, and stand beside the pay that they correct."
    checked={flow.options.change.adjustment}
    onchange={(on) => flow.change(({ change }) => (change.adjustment = on))}
  />
{/if}
<Checkbox
  label="Refuse the file if a column is not used"
  checked={flow.options.strict}
  onchange={(on) => flow.change((options) => (options.strict = on))}
/>
<Checkbox
  label="Also remember the hold percentage and fixed values for this source"
  hint="Fixed dates and the run are never remembered."
  checked={flow.options.remember}
  onchange={(on) => flow.change((options) => (options.remember = on))}
/>
