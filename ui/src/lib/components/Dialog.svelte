<!-- @component A modal form, open for as long as it is rendered. It starts on the element marked `data-first`. -->
<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import type { Task } from '../task.svelte';
  import { unsaved, type Edits } from '../unsaved.svelte';
  import Button from './Button.svelte';
  import Working from './Working.svelte';

  interface Props {
    title: string;
    hint?: string;
    wide?: boolean;
    /** While it runs, its progress takes the footer's place and the dialog stays open. */
    task?: Task;
    onclose: () => void;
    onsubmit?: () => void;
    footer?: Snippet;
    children: Snippet;
  }
  const { title, hint, wide = false, task, onclose, onsubmit, footer, children }: Props = $props();
  const id = $props.id();

  let touched: boolean = $state(false);
  const edits: Edits = {
    what: () => `what you entered in “${title}”`,
    pending: () => touched && onsubmit !== undefined && !task?.running,
  };
  unsaved.guard(edits);

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    const first = dialog.querySelector<HTMLElement>('[data-first]') ?? dialog.querySelector('input, select');
    first?.focus();
    return () => {
      dialog.close();
      // What opened it may be gone by now, such as the button of a problem that it fixed.
      void tick().then(() => {
        const back =
          opener?.isConnected && opener !== document.body
            ? opener
            : document.querySelector('[role=tab][aria-selected=true], h1');
        if (back instanceof HTMLElement) back.focus({ preventScroll: true });
      });
    };
  }

  function dismiss(event: Event): void {
    event.preventDefault();
    if (task?.running) task.cancel();
    else unsaved.leave(onclose, edits);
  }

  function submit(event: Event): void {
    event.preventDefault();
    event.stopPropagation();
    onsubmit?.();
  }
</script>

<dialog class={{ wide }} aria-labelledby={id} oncancel={dismiss} {@attach open}>
  <form onsubmit={submit} oninput={() => (touched = true)}>
    <div class="head">
      <div class="grow">
        <h2 {id}>{title}</h2>
        {#if hint}<p class="muted">{hint}</p>{/if}
      </div>
      <Button kind="quiet" icon="close" aria-label="Close" onclick={dismiss} />
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="body" tabindex={footer ? null : 0}><div class="stack">{@render children()}</div></div>
    {#if footer}
      <div class="foot">
        {#if task?.running}<Working {task} />{:else}{@render footer()}{/if}
      </div>
    {/if}
  </form>
</dialog>

<style>
  dialog {
    width: 560px;
    max-width: calc(100vw - var(--space-7));
    max-height: none;
    margin: auto;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow-raised);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(8 14 12 / 55%);
  }
  .wide {
    width: 880px;
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: calc(100vh - var(--space-7));
  }
  .head {
    display: flex;
    gap: var(--space-4);
    padding: var(--space-4) var(--space-4) var(--space-3) var(--space-5);
  }
  .body {
    position: relative;
    padding: var(--space-1) var(--space-5) var(--space-5);
    overflow-y: auto;
    outline-offset: -2px;
  }
  .foot {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: flex-end;
    gap: var(--space-2);
    height: 60px;
    padding: 0 var(--space-5);
    border-top: 1px solid var(--line);
  }
</style>
