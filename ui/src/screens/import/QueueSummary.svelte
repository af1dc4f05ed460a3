<!-- @component What became of each of several files, with the way back to any that is not loaded. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import Badge from '../../lib/components/Badge.svelte';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Table from '../../lib/components/Table.svelte';
  import { counted, fileName } from '../../lib/format';
  import { flow } from './flow.svelte';
  import type { Outcome } from './queue.svelte';

  const WORDS: Record<Outcome['kind'], { text: string; tone?: 'good' | 'warn' | 'bad' | 'info' }> = {
    waiting: { text: 'Waiting', tone: 'info' },
    open: { text: 'Open', tone: 'info' },
    skipped: { text: 'Skipped, not loaded', tone: 'warn' },
    refused: { text: 'Refused', tone: 'bad' },
    loaded: { text: 'Loaded', tone: 'good' },
    already_loaded: { text: 'Loaded before' },
    held: { text: 'Kept on hold', tone: 'warn' },
    corrected: { text: 'Corrections applied', tone: 'good' },
  };
</script>

<Card flush title="Your {counted(flow.queue.files.length, 'file')}">
  {#snippet actions()}<Button small kind="quiet" onclick={() => (flow.queue.files = [])}>
      Clear the list
    </Button>{/snippet}
  <Table label="What became of each file">
    <thead><tr><th>File</th><th>What became of it</th><th><span class="spoken">Actions</span></th></tr></thead>
    <tbody>
      {#each flow.queue.files as file (file.path)}
        {const { path, outcome } = $derived(file)}
        <tr>
          <th scope="row" title={path}>{fileName(path)}</th>
          <td>
            <Badge tone={WORDS[outcome.kind].tone}>{WORDS[outcome.kind].text}</Badge>
            {#if outcome.kind === 'refused'}<span class="muted">{outcome.why}</span>{/if}
          </td>
          <td class="figure">
            {#if 'load' in outcome}
              <button type="button" class="link" onclick={() => app.showLoad(outcome.load)}>Load {outcome.load}</button>
            {:else}
              <Button small aria-label="Open {fileName(path)}" onclick={() => flow.open(file)}>Open</Button>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </Table>
</Card>
