<!-- @component A load's figures in full: the vendor's totals, where each amount went, and what was set aside. -->
<script lang="ts">
  import Badge from '../components/Badge.svelte';
  import Card from '../components/Card.svelte';
  import Table from '../components/Table.svelte';
  import { figure, signed } from '../decimal';
  import { count, title } from '../format';
  import type { AsideGroup, Load } from '../types';

  const { load }: { load: Load } = $props();

  const OUTCOMES = {
    agrees: ['good', 'Agrees'],
    differs: ['bad', 'Differs'],
    unchecked: ['warn', 'Cannot be checked'],
  } as const;
  const RUNS = 12;

  function rowNumbers({ rows }: AsideGroup): string {
    const runs = rows.slice(0, RUNS).map(([first, last]) => (first === last ? first : `${first}–${last}`));
    return runs.join(', ') + (rows.length > RUNS ? ' and more' : '');
  }
</script>

{#if load.control_totals.length > 0}
  <Card flush title="The vendor’s totals" hint="Compared with the accepted and quarantined rows together.">
    <Table label="The vendor’s totals">
      <thead>
        <tr>
          <th>Total</th><th class="figure">Vendor says</th><th class="figure">Rows come to</th><th class="figure">
            Difference
          </th><th>Result</th>
        </tr>
      </thead>
      <tbody>
        {#each load.control_totals as total, index (index)}
          {const [tone, word] = $derived(OUTCOMES[total.outcome])}
          {const places = $derived(total.row === null && total.field === null ? 0 : 2)}
          <tr>
            <th scope="row">{total.label}</th>
            <td class="figure">{figure(total.stated, places)}</td>
            <td class="figure">{figure(total.counted, places)}</td>
            <td class="figure">{signed(total.difference, places)}</td>
            <td><Badge {tone} icon={tone}>{word}</Badge></td>
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
{/if}

{#if load.money.length > 0}
  <Card
    flush
    title="Where each amount went"
    hint="The file, plus fixes and rounding, equals accepted plus quarantined."
  >
    <Table label="Where each amount went">
      <thead>
        <tr>
          <th>Amount</th>
          {#each ['In the file', 'Fixes', 'Rounding', 'Accepted', 'Quarantined'] as heading (heading)}<th
              class="figure"
            >
              {heading}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each load.money as line, index (index)}
          <tr>
            <th scope="row">{line.title} {line.currency ? `(${line.currency})` : ''}</th>
            <td class="figure">{figure(line.in_file)}</td>
            <td class="figure">{signed(line.fixes)}</td>
            <td class="figure">{signed(line.rounding)}</td>
            <td class="figure"><strong>{figure(line.accepted)}</strong></td>
            <td class="figure">{figure(line.quarantined)}</td>
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
{/if}

{#each load.breakdowns.filter(({ lines }) => lines.length > 0) as breakdown (breakdown.column)}
  {const names = $derived(
    Object.keys(load.totals).filter((name) => breakdown.lines.some(({ totals }) => name in totals)),
  )}
  <Card flush title="Accepted, by {breakdown.title.toLowerCase()}">
    <Table label="Accepted, by {breakdown.title.toLowerCase()}">
      <thead>
        <tr>
          <th>{breakdown.title}</th><th class="figure">Rows</th>
          {#each names as name (name)}<th class="figure">{title(load.record_type, name)}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each breakdown.lines as line, index (index)}
          <tr>
            <th scope="row">{line.value || '(none)'} <span class="detail muted">{line.detail}</span></th>
            <td class="figure">{count(line.rows)}</td>
            {#each names as name (name)}<td class="figure">{figure(line.totals[name] ?? '')}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
{/each}

{#if load.set_aside.length > 0}
  <Card flush title="Set aside" hint="Rows that are not {load.record_type.plural}, or that your filter left out.">
    <Table label="Rows set aside">
      <thead><tr><th>Why</th><th class="figure">Rows</th><th>Row numbers</th><th>Amounts left out</th></tr></thead>
      <tbody>
        {#each load.set_aside as group, index (index)}
          <tr>
            <th scope="row">{group.label}</th>
            <td class="figure">{count(group.count)}</td>
            <td>{rowNumbers(group)}</td>
            <td>
              {Object.entries(group.amounts)
                .map(([name, amount]) => `${title(load.record_type, name)} ${figure(amount)}`)
                .join(', ')}
            </td>
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
{/if}

{#if load.money.length + load.control_totals.length + load.breakdowns.length + load.set_aside.length === 0}
  <p class="muted">This file has no amounts to total.</p>
{/if}

<style>
  .detail {
    margin-left: var(--space-2);
    font-weight: 400;
  }
</style>
