<!-- @component The audit chain, newest first: the whole workspace's, or one load's. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Dialog from '../../lib/components/Dialog.svelte';
  import Empty from '../../lib/components/Empty.svelte';
  import Facts from '../../lib/components/Facts.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Table from '../../lib/components/Table.svelte';
  import { when } from '../../lib/load/stamp';
  import { Query } from '../../lib/query.svelte';
  import type { AuditEntry } from '../../lib/types';

  const { load }: { load: string | null } = $props();

  const PAGE = 50;
  /** Where each page after the first starts. */
  let starts: number[] = $state.raw([]);
  let opened: AuditEntry | null = $state.raw(null);
  const found = new Query(() => backend.audit(load, starts.at(-1) ?? null, PAGE + 1));
  const entries: AuditEntry[] = $derived(found.value?.slice(0, PAGE) ?? []);
  const more: boolean = $derived((found.value?.length ?? 0) > PAGE);
</script>

<ProblemNotice problem={found.problem} />
{#if entries.length > 0}
  <Card flush>
    <Table label="Audit trail">
      <thead><tr><th>Entry</th><th>When</th><th>Who</th><th>What</th></tr></thead>
      <tbody>
        {#each entries as entry (entry.number)}
          <tr>
            <th scope="row">
              <button type="button" class="link" aria-label="Entry {entry.number}" onclick={() => (opened = entry)}>
                {entry.number}
              </button>
            </th>
            <td class="nowrap">{when(entry.at)}</td>
            <td>{entry.user}</td>
            <td class="what">{entry.summary}</td>
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
  {#if more || starts.length > 0}
    <div class="row">
      <Button small data-repeats disabled={starts.length === 0} onclick={() => (starts = starts.slice(0, -1))}>
        Newer
      </Button>
      <Button small data-repeats disabled={!more} onclick={() => (starts = [...starts, entries.at(-1)?.number ?? 0])}>
        Older
      </Button>
    </div>
  {/if}
{:else if found.value}
  <Card>
    <Empty icon="shield" title="No entries yet" text="Load a file, and each step is recorded here with who took it." />
  </Card>
{/if}

{#if opened}
  {const other = $derived(opened.load === load ? null : opened.load)}
  <Dialog wide title="Audit entry {opened.number}" hint={opened.summary} onclose={() => (opened = null)}>
    <Facts
      facts={[
        ['When', when(opened.at)],
        ['Who', opened.user],
        ['Action', opened.action],
        ['Hash', opened.hash],
        ['Previous hash', opened.previous_hash],
      ]}
    />
    <h3>Particulars, exactly as hashed</h3>
    <pre>{opened.detail}</pre>
    {#if other !== null && /^\d+$/.test(other)}<div>
        <Button onclick={() => app.showLoad(other)}>Open load {other}</Button>
      </div>{/if}
  </Dialog>
{/if}

<style>
  .what {
    width: 60%;
    overflow-wrap: anywhere;
  }
</style>
