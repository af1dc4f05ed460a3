<!-- @component A small form that changes the workspace. It closes on success, and otherwise says what went wrong. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { app } from '../app.svelte';
  import type { Job } from '../backend';
  import { Task } from '../task.svelte';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';
  import ProblemNotice from './ProblemNotice.svelte';

  interface Props {
    title: string;
    hint?: string;
    /** The text of the button that does it. */
    confirm: string;
    danger?: boolean;
    disabled?: boolean;
    wide?: boolean;
    /** A sentence on what saving would take the place of, if anything. The person must then agree to that. */
    replaces?: () => Promise<string | undefined> | string | undefined;
    run: (job: Job) => Promise<void>;
    onclose: () => void;
    children?: Snippet;
  }
  const { title, hint, confirm, danger, disabled, wide, replaces, run, onclose, children }: Props = $props();
  const task = new Task();
  let replaced: string | undefined = $state();

  async function submit(agreedTo?: string): Promise<void> {
    const close = onclose;
    let isSaved = false;
    await task.run(async (job) => {
      replaced = await replaces?.();
      if (replaced !== undefined && replaced !== agreedTo) return;
      await run(job);
      isSaved = true;
    });
    if (!isSaved) return;
    close();
    await app.attempt(() => app.refresh());
  }
</script>

<Dialog {title} {hint} {wide} {task} {onclose} onsubmit={() => submit()}>
  {#if children}<div class="stack" oninput={() => (replaced = undefined)}>{@render children()}</div>{/if}
  {#if replaced}
    <div {@attach (notice) => notice.scrollIntoView()}>
      <Notice tone="warn" title="This takes the place of what is saved"><p>{replaced}</p></Notice>
    </div>
  {/if}
  {#if task.problem}
    <div {@attach (notice) => notice.scrollIntoView()}><ProblemNotice problem={task.problem} /></div>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    {#if replaced}
      <Button kind="danger" {disabled} onclick={() => submit(replaced)}>Replace it</Button>
    {:else}
      <Button kind={danger ? 'danger' : 'primary'} type="submit" {disabled}>{confirm}</Button>
    {/if}
  {/snippet}
</Dialog>
