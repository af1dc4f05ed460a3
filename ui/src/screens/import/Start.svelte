<!-- @component Import with no file open: drop one, open one, or try a sample. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Icon from '../../lib/components/Icon.svelte';
  import Page from '../../lib/components/Page.svelte';
  import { Query } from '../../lib/query.svelte';
  import { flow } from './flow.svelte';
  import QueueSummary from './QueueSummary.svelte';
  import Steps from './Steps.svelte';

  const samples = new Query(() => backend.samples());

  function trySample(name: string): void {
    void app.attempt(async () => flow.add([await backend.openSample(name)]));
  }
</script>

<Page title="Import" subtitle="Check a vendor’s file before anyone is paid from it.">
  {#snippet actions()}<Steps />{/snippet}
  {#if flow.queue.files.length > 1}<QueueSummary />{/if}
  <div class="target">
    <span class="picture"><Icon name="import" size={28} /></span>
    <h2>Drop a file anywhere in this window</h2>
    <p class="muted">CSV, Excel, PDF or JSON, just as the vendor sent it. Nothing is stored until you press Load.</p>
    <Button kind="primary" icon="folder" onclick={() => flow.pick()}>Open a file</Button>
  </div>
  <h2>Or try a sample</h2>
  <ul>
    {#each samples.value ?? [] as sample (sample.name)}
      <li>
        <button type="button" onclick={() => trySample(sample.name)}>
          <span class="row"><span class="file"><Icon name="file" /></span><strong>{sample.title}</strong></span>
          <span class="muted small">{sample.description}</span>
        </button>
      </li>
    {/each}
  </ul>
</Page>

<style>
  .target {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    min-height: clamp(260px, 42vh, 420px);
    margin-block: var(--space-2);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .target h2 {
    font-size: var(--text-title);
  }
  .target p {
    margin-bottom: var(--space-3);
  }
  .picture {
    display: flex;
    margin-bottom: var(--space-2);
    padding: var(--space-4);
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: var(--space-3);
  }
  li button {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: var(--space-1);
    width: 100%;
    height: 100%;
    padding: var(--space-3) var(--space-4);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  li button:hover {
    border-color: var(--accent);
  }
  .file {
    color: var(--accent);
  }
</style>
