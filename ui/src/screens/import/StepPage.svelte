<!-- @component The frame of a step: the file's name, the steps, the queue, and progress in the footer. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../lib/components/Button.svelte';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import Icon from '../../lib/components/Icon.svelte';
  import Page from '../../lib/components/Page.svelte';
  import Working from '../../lib/components/Working.svelte';
  import { counted, fileName } from '../../lib/format';
  import { flow } from './flow.svelte';
  import Steps from './Steps.svelte';

  const { subtitle, buttons, children }: { subtitle?: string; buttons: Snippet; children: Snippet } = $props();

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
  {#if flow.queue.length > 0}
    <div class="row muted">
      <Icon name="file" />
      <p class="grow truncate">
        {counted(flow.queue.length, 'file')} waiting: {flow.queue.map(({ path }) => fileName(path)).join(', ')}
      </p>
      {#if flow.step !== 'done'}
        <Button small disabled={flow.task.running} onclick={() => flow.leave()}>Skip to the next</Button>
      {/if}
      <Button small kind="quiet" onclick={() => (flow.queue = [])}>Clear the queue</Button>
    </div>
  {/if}
  <div class="stack" inert={flow.task.running}>{@render children()}</div>
  {#snippet footer()}
    {#if flow.task.running}<Working task={flow.task} label="Reading the file" />{:else}{@render buttons()}{/if}
  {/snippet}
</Page>

{#if flow.leaving}
  <FormDialog
    danger
    title="Close without loading?"
    confirm="Close the file"
    run={async () => flow.next()}
    onclose={() => (flow.leaving = false)}
  >
    <p>Your fixes to this file are kept only once it is loaded or kept on hold.</p>
  </FormDialog>
{/if}
