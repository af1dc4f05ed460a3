<!-- @component The quarantined rows that match a search: pay that was sent, and is no record yet. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Badge from '../../lib/components/Badge.svelte';
  import Card from '../../lib/components/Card.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Table from '../../lib/components/Table.svelte';
  import { counted } from '../../lib/format';
  import { lineName } from '../../lib/line';
  import { Query } from '../../lib/query.svelte';
  import type { HistoryQuery } from '../../lib/types';

  const { query }: { query: HistoryQuery } = $props();

  const hits = new Query((job) => backend.searchQuarantined(query, job()));
</script>

<ProblemNotice problem={hits.problem} />
{#if hits.value?.length}
  <Card flush title={counted(hits.value.length, 'quarantined row')} hint="These were sent, and are not loaded.">
    <Table long label="Matching quarantined rows">
      <thead><tr><th>From</th><th>Source</th><th>As sent</th><th>Why</th></tr></thead>
      <tbody>
        {#each hits.value as { load, source, row }, index (index)}
          <tr>
            <th scope="row" class="nowrap">
              <button type="button" class="link" onclick={() => app.showLoad(load)}>
                Load {load}, row {lineName(row.index)}
              </button>
            </th>
            <td>{source}</td>
            <td>{row.cells.filter(Boolean).join(' · ')}</td>
            <td>
              {#if row.state === 'dismissed'}<Badge>Dismissed</Badge>{/if}
              {row.faults.map(({ message }) => message).join(' ')}
            </td>
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
{/if}
