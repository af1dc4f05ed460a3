<!-- @component Asks what to do with edits that leaving would lose. -->
<script lang="ts">
  import Button from '../lib/components/Button.svelte';
  import Dialog from '../lib/components/Dialog.svelte';
  import { unsaved } from '../lib/unsaved.svelte';

  async function settle(choice: 'stay' | 'discard' | 'save'): Promise<void> {
    const { edits, proceed } = unsaved.question ?? {};
    unsaved.question = null;
    if (choice === 'discard' || (choice === 'save' && (await edits?.save?.()))) proceed?.();
  }
</script>

{#if unsaved.question}
  <Dialog title="Leave without saving?" onclose={() => settle('stay')}>
    <p>You have not saved {unsaved.question?.edits.what()}.</p>
    {#snippet footer()}
      <Button kind="danger" onclick={() => settle('discard')}>Discard</Button>
      <span class="grow"></span>
      <Button data-first onclick={() => settle('stay')}>Keep editing</Button>
      {#if unsaved.question?.edits.save}<Button kind="primary" onclick={() => settle('save')}>Save</Button>{/if}
    {/snippet}
  </Dialog>
{/if}
