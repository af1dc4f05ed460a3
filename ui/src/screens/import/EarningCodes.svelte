<!-- @component Each earning code in the file, and what its lines count as. -->
<script lang="ts">
  import Badge from '../../lib/components/Badge.svelte';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import SelectField from '../../lib/components/SelectField.svelte';
  import Table from '../../lib/components/Table.svelte';
  import { counted } from '../../lib/format';
  import { aboutColumns, CODE_KINDS, setCode } from '../../lib/mapping/column-settings';
  import type { CodeKind, CodeMatch } from '../../lib/types';
  import { flow } from './flow.svelte';

  const { codes }: { codes: CodeMatch[] } = $props();

  const suggested: CodeMatch[] = $derived(codes.filter(({ kind, applied }) => kind !== null && !applied));

  function say(answers: CodeMatch[]): void {
    flow.change(({ settings }) => {
      for (const { column, code, kind } of answers) if (kind) setCode(aboutColumns(settings), column, code, kind);
    });
  }

  function kindOf({ column, code, kind }: CodeMatch): CodeKind | '' {
    return flow.options.settings.columns?.codes?.[column]?.[code] ?? kind ?? '';
  }
</script>

<Card
  flush
  title="What each kind of line is"
  hint="Only time worked counts as hours. Lines that count for nothing are set aside, and listed in the report."
>
  {#snippet actions()}
    {#if suggested.length > 0}
      <Button icon="check" onclick={() => say(suggested)}>Accept {counted(suggested.length, 'code')}</Button>
    {/if}
  {/snippet}
  <Table label="Earning codes">
    <thead><tr><th>Column</th><th>Code</th><th>Counts as</th><th><span class="spoken">State</span></th></tr></thead>
    <tbody>
      {#each codes as match, index (index)}
        {const code = $derived(match.code || '(blank)')}
        <tr>
          <td class="muted">{match.column}</td>
          <th scope="row">{code}</th>
          <td>
            <SelectField
              bare
              label="What {code} under {match.column} is"
              value={kindOf(match)}
              options={match.kind === null ? [['', 'Choose…'], ...CODE_KINDS] : CODE_KINDS}
              onchange={(kind) => say([{ ...match, kind: kind || null }])}
            />
          </td>
          <td>
            {#if match.applied}<Badge tone="good" icon="check">Settled</Badge>
            {:else if match.kind}<Badge tone="info" icon="question">Suggested</Badge>
            {:else}<Badge tone="warn" icon="warn">Unknown</Badge>{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </Table>
</Card>

<style>
  td,
  tbody th {
    vertical-align: middle;
  }
</style>
