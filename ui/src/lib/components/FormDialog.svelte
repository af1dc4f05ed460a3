<!-- @component A small form that changes the workspace. It closes on success, and otherwise says what went wrong. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { app } from '../app.svelte';
  import type { Job } from '../backend';
  import { Task } from '../task.svelte';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import ProblemNotice from './ProblemNotice.svelte';

  interface Props {
    title: string;
    hint?: string;
    /** The text of the button that does it. */
    confirm: string;
    danger?: boolean;
    disabled?: boolean;
    wide?: boolean;
    run: (job: Job) => Promise<void>;
    onclose: () => void;
    children?: Snippet;
  }
  const { title, hint, confirm, danger, disabled, wide, run, onclose, children }: Props = $props();
  const task = new Task();

  async function submit(): Promise<void> {
    const close = onclose;
    if (!(await task.run(run))) return;
    close();
    await app.attempt(() => app.refresh());
  }
</script>

<Dialog {title} {hint} {wide} {task} {onclose} onsubmit={submit}>
  {@render children?.()}
  {#if task.problem}
    <div {@attach (notice) => notice.scrollIntoView()}><ProblemNotice problem={task.problem} /></div>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button kind={danger ? 'danger' : 'primary'} type="submit" {disabled}>{confirm}</Button>
  {/snippet}
</Dialog>
