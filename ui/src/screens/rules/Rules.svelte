<!-- @component The Rules screen: a tab for each reference table. -->
<script lang="ts">
  import Page from '../../lib/components/Page.svelte';
  import Tabs from '../../lib/components/Tabs.svelte';
  import { TABLES } from '../../lib/reference/tables';
  import type { TableKind } from '../../lib/types';
  import ReferenceTable from './ReferenceTable.svelte';
  import RuleLookup from './RuleLookup.svelte';

  let kind: TableKind = $state('rules');
</script>

<Page
  title="Rules"
  subtitle="The reference tables that rows are checked against. Each load records the versions it used."
>
  <Tabs
    label="Reference tables"
    tabs={Object.entries(TABLES).map(([id, { title }]) => ({ id: id as TableKind, label: title }))}
    bind:selected={kind}
  >
    {#if kind === 'rules'}<RuleLookup />{/if}
    {#key kind}<ReferenceTable {kind} />{/key}
  </Tabs>
</Page>
