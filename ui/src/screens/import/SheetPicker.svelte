<!-- @component Which of a workbook's sheets are read. Several are read one below another. -->
<script lang="ts">
  import Checkbox from '../../lib/components/Checkbox.svelte';
  import { toggled } from '../../lib/options';
  import { flow } from './flow.svelte';

  const { sheets }: { sheets: string[] } = $props();

  /** As the `sheet` option joins several names. */
  const BETWEEN = '/';

  const previewed = $derived(flow.inspection?.readings.find(({ setting }) => setting === 'sheet')?.value);
  const taken: string[] = $derived((flow.options.read.sheet ?? previewed ?? '').split(BETWEEN));
</script>

<div class="stack tight" role="group" aria-label="Sheets to read">
  {#each sheets as sheet (sheet)}
    <Checkbox
      label={sheet}
      checked={taken.includes(sheet)}
      disabled={taken.length === 1 && taken.includes(sheet)}
      onchange={(checked) => flow.change(({ read }) => (read.sheet = toggled(taken, sheet, checked).join(BETWEEN)))}
    />
  {/each}
</div>
