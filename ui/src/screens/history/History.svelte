<!-- @component The History screen: every load and the audit trail, or one load's page. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import Page from '../../lib/components/Page.svelte';
  import Tabs from '../../lib/components/Tabs.svelte';
  import UnpaidDifferences from '../../lib/owed/UnpaidDifferences.svelte';
  import AuditTrail from './AuditTrail.svelte';
  import Handovers from './Handovers.svelte';
  import LoadPage from './LoadPage.svelte';
  import Loads from './Loads.svelte';
  import Verify from './Verify.svelte';

  let tab: 'loads' | 'handovers' | 'audit' = $state('loads');
</script>

{#if app.openLoad !== null}
  {#key app.openLoad}<LoadPage id={app.openLoad} />{/key}
{:else}
  <Page title="History" subtitle="Every load, as it came and as it was changed. Nothing here is ever deleted.">
    <UnpaidDifferences />
    <Tabs
      label="History"
      tabs={[
        { id: 'loads', label: 'Loads' },
        { id: 'handovers', label: 'Handovers' },
        { id: 'audit', label: 'Audit trail' },
      ]}
      bind:selected={tab}
    >
      {#if tab === 'loads'}
        <Loads />
      {:else if tab === 'handovers'}
        <Handovers />
      {:else}
        <Verify />
        <AuditTrail load={null} />
      {/if}
    </Tabs>
  </Page>
{/if}
