<!-- @component A note that tells the vendor what to correct, ready to paste. -->
<script lang="ts">
  import { backend } from '../backend';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { Query } from '../query.svelte';

  const { load, onclose }: { load: string; onclose: () => void } = $props();

  const note = new Query(() => backend.vendorNote(load));
  let area: HTMLTextAreaElement;
  let outcome: string = $state('');

  async function copy(): Promise<void> {
    area.select();
    try {
      await navigator.clipboard.writeText(area.value);
      outcome = 'Copied. Paste it into an email.';
    } catch {
      outcome = 'The note is selected. Copy it with Ctrl+C, or ⌘C on a Mac.';
    }
  }
</script>

<Dialog wide title="Note to the vendor" hint="It lists what to correct, and has no personal data." {onclose}>
  <ProblemNotice problem={note.problem} />
  <textarea aria-label="The note" rows="16" value={note.value ?? ''} bind:this={area}></textarea>
  {#snippet footer()}
    <p class="grow" role="status">{outcome}</p>
    <Button onclick={onclose}>Close</Button>
    <Button kind="primary" data-first onclick={copy}>Copy</Button>
  {/snippet}
</Dialog>
