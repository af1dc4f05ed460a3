<!-- @component The Settings screen. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import Page from '../../lib/components/Page.svelte';
  import Tabs from '../../lib/components/Tabs.svelte';
  import General from './General.svelte';
  import Layouts from './Layouts.svelte';
  import Safety from './Safety.svelte';

  let tab: 'general' | 'layouts' | 'safety' = $state('general');
</script>

<Page title="Settings" subtitle="Vouch {app.status?.version}">
  <Tabs
    label="Settings"
    tabs={[
      { id: 'general', label: 'General' },
      { id: 'layouts', label: 'Output layouts' },
      { id: 'safety', label: 'Passphrase and backup' },
    ]}
    bind:selected={tab}
  >
    {#if tab === 'layouts'}
      <Layouts />
    {:else if tab === 'safety'}
      <Safety />
    {:else if app.preferences}
      <General saved={app.preferences} />
    {/if}
  </Tabs>
</Page>
