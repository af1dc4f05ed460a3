<!-- @component Values before and after. With `chosen`, each has a tick. -->
<script lang="ts">
  import Checkbox from '../components/Checkbox.svelte';
  import ShowMore, { FIRST_SHOWN } from '../components/ShowMore.svelte';
  import Table from '../components/Table.svelte';
  import { title } from '../format';
  import { lineName } from '../line';
  import { toggled } from '../options';
  import type { CellChange, TypeInfo } from '../types';

  let {
    type,
    changes,
    chosen = $bindable(),
    shown = $bindable(FIRST_SHOWN),
  }: { type?: TypeInfo; changes: CellChange[]; chosen?: CellChange[]; shown?: number } = $props();
</script>

<Table label="Changed values">
  <thead>
    <tr>
      {#if chosen}<th>Take</th>{/if}<th>Row</th><th>Field</th><th>Before</th><th>After</th>
    </tr>
  </thead>
  <tbody>
    {#each changes.slice(0, shown) as change, index (index)}
      <tr>
        {#if chosen}
          <td>
            <Checkbox
              bare
              label="Take row {lineName(change.row)}, {title(type, change.field)}"
              checked={chosen.includes(change)}
              onchange={(on) => (chosen = toggled(chosen ?? [], change, on))}
            />
          </td>
        {/if}
        <td>{lineName(change.row)}</td>
        <td>{title(type, change.field)}</td>
        <td class="muted">{change.old || '(blank)'}</td>
        <td><strong>{change.new || '(blank)'}</strong></td>
      </tr>
    {/each}
  </tbody>
</Table>
<ShowMore total={changes.length} bind:shown />

<style>
  td {
    vertical-align: middle;
  }
</style>
