<!-- @component The frame of a step: the file's name, the steps, the queue, and progress in the footer. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../lib/components/Button.svelte';
  import Icon from '../../lib/components/Icon.svelte';
  import Page from '../../lib/components/Page.svelte';
  import Working from '../../lib/components/Working.svelte';
  import { counted, fileName } from '../../lib/format';
  import ChangedFileDialog from './ChangedFileDialog.svelte';
  import { flow } from './flow.svelte';
  import type { QueuedFile } from './queue.svelte';
  import Steps from './Steps.svelte';

  const { subtitle, buttons, children }: { subtitle?: string; buttons: Snippet; children: Snippet } = $props();

  const waiting: QueuedFile[] = $derived(flow.queue.waiting);
  /** A new question is at the top, so the page goes there. */
  const view: string = $derived(flow.task.problem?.message ?? '');
</script>

<Page title={fileName(flow.file ?? '')} {subtitle} {view}>
  {#snippet actions()}
    {#if !flow.corrections}<Steps />{/if}
    <Button
      kind="quiet"
      icon="close"
      aria-label="Close this file"
      disabled={flow.task.running}
      onclick={() => flow.leave()}
    />
  {/snippet}
  {#if waiting.length > 0}
    <div class="row muted">
      <Icon name="file" />
      <p class="grow truncate">
        {counted(waiting.length, 'file')} waiting: {waiting.map(({ path }) => fileName(path)).join(', ')}
      </p>
      {#if flow.step !== 'done'}
        <Button small disabled={flow.task.running} onclick={() => flow.leave()}>Skip to the next</Button>
      {/if}
      <Button small kind="quiet" onclick={() => flow.queue.skipTheRest()}>Skip the rest</Button>
    </div>
  {/if}
  <div class="stack" inert={flow.task.running}>{@render children()}</div>
  {#snippet footer()}
    {#if flow.task.running}<Working task={flow.task} label="Reading the file" />{:else}{@render buttons()}{/if}
  {/snippet}
</Page>

{#if flow.fileChanged && flow.load}<ChangedFileDialog load={flow.load} />{/if}
