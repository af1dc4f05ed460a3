<!-- @component Asks why, for the audit trail, and then does it. A change to stored pay is confirmed a second time. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Job } from '../backend';
  import { Task } from '../task.svelte';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';
  import ProblemNotice from './ProblemNotice.svelte';
  import TextField from './TextField.svelte';

  interface Props {
    title: string;
    hint?: string;
    /** The text of the button that does it. */
    confirm: string;
    label?: string;
    example: string;
    danger?: boolean;
    disabled?: boolean;
    wide?: boolean;
    run: (reason: string, merge: boolean, job: Job) => Promise<void>;
    onclose: () => void;
    children?: Snippet;
  }
  const {
    title,
    hint,
    confirm,
    label = 'Reason',
    example,
    danger,
    disabled,
    wide,
    run,
    onclose,
    children,
  }: Props = $props();
  const task = new Task();
  let reason: string = $state('');

  const changesStored: boolean = $derived(task.problem?.code === 'ERR_CHANGES_RECORDS');

  async function submit(merge: boolean): Promise<void> {
    const close = onclose;
    if (!disabled && (await task.run((job) => run(reason, merge, job)))) close();
  }
</script>

<Dialog {title} {hint} {wide} {task} {onclose} onsubmit={() => submit(false)}>
  {@render children?.()}
  <TextField
    {label}
    required
    placeholder="For example: {example}"
    hint="Kept in the audit trail with your name and the time."
    bind:value={reason}
  />
  {#if task.problem}
    <div {@attach (notice) => notice.scrollIntoView()}>
      {#if changesStored}
        <Notice tone="warn" title="This would change what another load stored"><p>{task.problem.message}</p></Notice>
      {:else}
        <ProblemNotice problem={task.problem} />
      {/if}
    </div>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    {#if changesStored}
      <Button kind="danger" {disabled} onclick={() => submit(true)}>Change what is stored</Button>
    {:else}
      <Button kind={danger ? 'danger' : 'primary'} type="submit" {disabled}>{confirm}</Button>
    {/if}
  {/snippet}
</Dialog>
