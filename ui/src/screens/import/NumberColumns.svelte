<!-- @component Where each number column goes. One that nothing explains can be added to its field, or left out. -->
<script lang="ts">
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Disclosure from '../../lib/components/Disclosure.svelte';
  import { aboutColumns, leavingOut } from '../../lib/mapping/column-settings';
  import ColumnAccounts from '../../lib/mapping/ColumnAccounts.svelte';
  import type { ColumnAccount, FieldMatch, Inspection } from '../../lib/types';
  import { flow } from './flow.svelte';

  const { inspection }: { inspection: Inspection } = $props();

  const unexplained: ColumnAccount[] = $derived(
    inspection.column_accounts.filter(({ usage }) => usage === 'unexplained'),
  );

  function add(column: string, { field, source }: FieldMatch): void {
    const headings = source?.kind === 'columns' ? source.headings : [];
    flow.change(({ settings }) => (settings.mapping[field] = { kind: 'columns', headings: [...headings, column] }));
  }

  function subtract(column: string, { field }: FieldMatch): void {
    const before = inspection.settings.columns?.subtract[field] ?? [];
    flow.change(({ settings }) => (aboutColumns(settings).subtract[field] = [...before, column]));
  }

  function leaveOut(column: string): void {
    flow.change(({ settings }) => (settings.columns = leavingOut(settings, column)));
  }
</script>

{#if unexplained.length > 0}
  <Card flush title="Figures that nothing reads" hint="Say once what each column is. Vouch remembers it.">
    <ColumnAccounts accounts={unexplained}>
      {#snippet answers({ column, field })}
        {const match = $derived(inspection.fields.find((match) => match.field === field))}
        {#if match}
          <Button small aria-label="Add {column} to {match.title}" onclick={() => add(column, match)}>
            Add to {match.title}
          </Button>
          <Button small aria-label="Subtract {column}" onclick={() => subtract(column, match)}>Subtract</Button>
        {/if}
        <Button small aria-label="Leave out {column}" onclick={() => leaveOut(column)}>Leave out</Button>
      {/snippet}
    </ColumnAccounts>
  </Card>
{/if}
{#if inspection.column_accounts.length > unexplained.length}
  <Card>
    <Disclosure label="Where each number column goes">
      <ColumnAccounts accounts={inspection.column_accounts.filter((account) => !unexplained.includes(account))} />
    </Disclosure>
  </Card>
{/if}
