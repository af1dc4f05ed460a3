<!-- @component A load's grid, with the choice of which rows to show and in which form. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import Card from '../components/Card.svelte';
  import Checkbox from '../components/Checkbox.svelte';
  import SelectField from '../components/SelectField.svelte';
  import { count } from '../format';
  import type { Load, RowFilter } from '../types';
  import RowGrid from './RowGrid.svelte';
  import { faultTitle } from './values';

  const {
    load,
    onchange,
    start,
  }: { load: Load; onchange: (load: Load) => void; start: 'all' | 'accepted' | 'quarantined' } = $props();

  interface View {
    id: string;
    label: string;
    rows: number;
    filter: RowFilter;
  }

  const views: View[] = $derived.by(() => {
    const { read, accepted, quarantined, set_aside, fixed } = load.rows;
    const all: View[] = [
      { id: 'all', label: 'All rows', rows: read + set_aside, filter: { kind: 'all' } },
      { id: 'accepted', label: 'Accepted', rows: accepted, filter: { kind: 'accepted' } },
      { id: 'quarantined', label: 'Quarantined', rows: quarantined, filter: { kind: 'quarantined' } },
      { id: 'set_aside', label: 'Set aside', rows: set_aside, filter: { kind: 'set_aside' } },
      { id: 'fixed', label: 'Fixed', rows: fixed, filter: { kind: 'fixed' } },
      ...load.faults.map((group): View => ({
        id: `${group.code} ${group.field}`,
        label: faultTitle(load.record_type, group, app.code(group.code).title),
        rows: group.rows,
        filter: { kind: 'fault', code: group.code, field: group.field },
      })),
    ];
    return all.filter(({ id, rows }) => rows > 0 || id === start);
  });
  let wanted: string = $state('');
  let original: boolean = $state(false);
  const view: View | undefined = $derived(
    views.find(({ id }) => id === wanted) ?? views.find(({ id }) => id === start),
  );
</script>

{#if view}
  <Card flush>
    <div class="tools row">
      <div class="filter">
        <SelectField
          bare
          label="Rows to show"
          value={view.id}
          options={views.map(({ id, label, rows }) => [id, `${label} (${count(rows)})`])}
          onchange={(id) => (wanted = id)}
        />
      </div>
      <p class="grow muted small">{load.status === 'undone' ? '' : 'Click a cell to correct it.'}</p>
      <Checkbox label="As the vendor sent them" bind:checked={original} />
    </div>
    {#key view.id}<RowGrid {load} filter={view.filter} {original} {onchange} />{/key}
  </Card>
{/if}

<style>
  .tools {
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4);
  }
  .filter {
    width: 260px;
  }
</style>
