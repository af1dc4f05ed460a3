<!-- @component The current records that match a search. Each leads to its versions and its original row. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Card from '../../lib/components/Card.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Table from '../../lib/components/Table.svelte';
  import { records } from '../../lib/format';
  import { lineName } from '../../lib/line';
  import TraceDialog from '../../lib/load/TraceDialog.svelte';
  import { isFigure, shown } from '../../lib/load/values';
  import { Query } from '../../lib/query.svelte';
  import type { FieldInfo, HistoryQuery, RecordHit, TypeInfo } from '../../lib/types';

  const { query }: { query: HistoryQuery } = $props();

  /** The engine stops looking at this many. */
  const MOST = 200;
  const hits = new Query((job) => backend.search(query, job()));
  let tracing: { hit: RecordHit; type: TypeInfo } | null = $state.raw(null);

  /** The fields that have values, starting with those that the search matched. */
  function fieldsOf(type: TypeInfo, found: RecordHit[]): FieldInfo[] {
    const having = (text: string, { name }: FieldInfo): boolean =>
      found.some(({ values }) => !!values[name] && values[name].toLowerCase().includes(text));
    const sought = query.employee?.toLowerCase() ?? '';
    return type.fields
      .filter((field) => having('', field))
      .toSorted((a, b) => Number(having(sought, b)) - Number(having(sought, a)));
  }
</script>

<ProblemNotice problem={hits.problem} />
{#if hits.waiting && !hits.value}<p class="muted" role="status">Searching…</p>{/if}
{#each app.types as type (type.name)}
  {const found = $derived((hits.value ?? []).filter((hit) => hit.record_type === type.name))}
  {const fields = $derived(fieldsOf(type, found))}
  {#if found.length > 0}
    <Card
      flush
      title={records(found.length, type)}
      hint={hits.value?.length === MOST
        ? 'These are the first found. Narrow the search to see others.'
        : 'Open one to see its versions and its row in the original.'}
    >
      <Table long label="Matching {type.plural}">
        <thead>
          <tr>
            <th>From</th><th>Source</th>
            {#each fields as field (field.name)}<th class={{ figure: isFigure(field) }}>{field.title}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each found as hit, index (index)}
            <tr class="nowrap">
              <th scope="row">
                <button type="button" class="link" onclick={() => (tracing = { hit, type })}>
                  Load {hit.load}, row {lineName(hit.row)}
                </button>
              </th>
              <td>{hit.source}</td>
              {#each fields as field (field.name)}
                <td class={{ figure: isFigure(field) }}>{shown(field, hit.values[field.name] ?? '')}</td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </Table>
    </Card>
  {/if}
{/each}

{#if tracing}
  <TraceDialog load={tracing.hit.load} row={tracing.hit.row} type={tracing.type} onclose={() => (tracing = null)} />
{/if}
