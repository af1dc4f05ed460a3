<!-- @component Each record of an unpaid difference: what was handed out, and what it is now. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import Card from '../components/Card.svelte';
  import Table from '../components/Table.svelte';
  import { figure } from '../decimal';
  import { capital, count, title } from '../format';
  import type { RecordChange, UnpaidDifference } from '../types';
  import { differenceText } from './amounts';

  const { difference }: { difference: UnpaidDifference } = $props();

  const type = $derived(app.type(difference.record_type));
  const { changes, differences, inserted, updated, retired } = $derived(difference.changes);
  /** A total is named for its field, followed by a currency if the type has several. */
  const amounts: string[] = $derived([...new Set(Object.keys(differences).map((name) => name.split('.')[0] ?? name))]);

  function side(values: RecordChange['before']): string {
    const filled = amounts.filter((name) => values?.[name]);
    return values ? filled.map((name) => `${title(type, name)} ${figure(values[name] ?? '')}`).join(', ') : 'Nothing';
  }
</script>

<Card flush title={differenceText(difference)}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="lines" role="group" aria-label="Each difference" tabindex="0">
    <Table label="Differences">
      <thead><tr><th>{capital(type?.singular ?? 'record')}</th><th>Handed out</th><th>Now</th></tr></thead>
      <tbody>
        {#each changes as { label, before, after }, index (index)}
          <tr><th scope="row">{label}</th><td>{side(before)}</td><td>{side(after)}</td></tr>
        {/each}
      </tbody>
    </Table>
  </div>
</Card>
{#if changes.length < inserted + updated + retired}
  <p class="muted small">The first {count(changes.length)} are listed.</p>
{/if}

<style>
  .lines {
    max-height: 180px;
    overflow-y: auto;
    outline-offset: -2px;
    font-variant-numeric: tabular-nums;
  }
</style>
