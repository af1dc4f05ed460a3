<!-- @component The Sources screen: how each vendor's files are read, and the types of record that they hold. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Empty from '../../lib/components/Empty.svelte';
  import Page from '../../lib/components/Page.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Table from '../../lib/components/Table.svelte';
  import Tabs from '../../lib/components/Tabs.svelte';
  import { count, counted } from '../../lib/format';
  import { when } from '../../lib/load/stamp';
  import { Query } from '../../lib/query.svelte';
  import type { Source } from '../../lib/types';
  import ImportSource from './ImportSource.svelte';
  import RecordTypes from './RecordTypes.svelte';
  import SourcePage from './SourcePage.svelte';

  const sources = new Query(() => backend.sources());
  let tab: 'sources' | 'types' = $state('sources');
  let opened: Source | null = $state.raw(null);
  let importing: string | null = $state(null);

  function pick(): void {
    void app.attempt(async () => (importing = (await backend.pickFiles('Import a source'))[0] ?? null));
  }
</script>

{#if opened}
  <SourcePage bind:source={opened} onclose={() => (opened = null)} />
{:else}
  <Page title="Sources" subtitle="Who sends you files, and what Vouch remembers about each.">
    <Tabs
      label="Sources"
      tabs={[
        { id: 'sources', label: 'Sources' },
        { id: 'types', label: 'Record types' },
      ]}
      bind:selected={tab}
    >
      <ProblemNotice problem={sources.problem} />
      {#if tab === 'types'}
        <RecordTypes />
      {:else if sources.value?.length === 0}
        <Card>
          <Empty
            icon="sources"
            title="No sources yet"
            text="Load a vendor’s file once, and Vouch saves how to read the next. A colleague can also send you theirs."
          >
            <Button kind="primary" icon="import" onclick={() => app.go('import')}>Import a file</Button>
            <Button onclick={pick}>Import a colleague’s source</Button>
          </Empty>
        </Card>
      {:else if sources.value}
        <Card flush title={counted(sources.value.length, 'source')}>
          {#snippet actions()}<Button small icon="import" onclick={pick}>Import a colleague’s source</Button>{/snippet}
          <Table label="Sources">
            <thead><tr><th>Source</th><th>Record type</th><th class="figure">Loads</th><th>Last load</th></tr></thead>
            <tbody>
              {#each sources.value as source (source.name)}
                <tr>
                  <th scope="row">
                    <button type="button" class="link" onclick={() => (opened = source)}>{source.name}</button>
                  </th>
                  <td>{app.type(source.record_type)?.title ?? source.record_type}</td>
                  <td class="figure">{count(source.loads)}</td>
                  <td>{source.last_loaded_at ? when(source.last_loaded_at) : 'None yet'}</td>
                </tr>
              {/each}
            </tbody>
          </Table>
        </Card>
      {/if}
    </Tabs>
  </Page>
{/if}

{#if importing !== null}<ImportSource file={importing} onclose={() => (importing = null)} />{/if}
