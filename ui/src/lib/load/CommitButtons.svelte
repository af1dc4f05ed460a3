<!-- @component The Load button. A hold, a question or a change to stored records is confirmed first. -->
<script lang="ts">
  import { backend } from '../backend';
  import Button from '../components/Button.svelte';
  import Icon from '../components/Icon.svelte';
  import { counted } from '../format';
  import { noChange } from '../options';
  import type { Task } from '../task.svelte';
  import type { Load } from '../types';
  import { loadText, uncheckedFindings } from './values';

  interface Props {
    load: Load;
    task: Task;
    onconfirm: () => void;
    ondone: (load: Load) => void;
  }
  const { load, task, onconfirm, ondone }: Props = $props();

  const held: boolean = $derived(load.holds.length > 0);
  const unchecked: number = $derived(uncheckedFindings(load));
  const needsConfirming: boolean = $derived(
    held ||
      load.question !== null ||
      load.status === 'held' ||
      load.options.change.merge ||
      load.options.change.replaces !== null,
  );

  function commit(): void {
    const [id, done] = [load.id, ondone];
    void task.run(async (job) => done(await backend.commit(id, noChange(), null, job)));
  }
</script>

<p class="grow truncate">
  {#if unchecked > 0}<span class="warn"><Icon name="warn" /> {counted(unchecked, 'finding')} to check</span>{/if}
</p>
{#if held && load.status === 'draft'}<Button onclick={commit}>Keep on hold</Button>{/if}
<Button next kind="primary" disabled={held && load.rows.accepted === 0} onclick={needsConfirming ? onconfirm : commit}>
  {loadText(load)}
</Button>

<style>
  p {
    padding-inline: var(--space-2);
    text-align: right;
  }
</style>
