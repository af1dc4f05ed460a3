<!-- @component A screen's frame: a heading, a body that scrolls, and a footer that stays in view. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    subtitle?: string;
    /** Shown beside the title. */
    badge?: Snippet;
    actions?: Snippet;
    footer?: Snippet;
    /** When it changes, the page starts again from its top, as for the next step. */
    view?: string;
    children: Snippet;
  }
  const { title, subtitle, badge, actions, footer, view, children }: Props = $props();

  let heading: HTMLElement;
  let body: HTMLElement;
  $effect(() => {
    void view;
    body.scrollTop = 0;
    heading.focus();
  });
</script>

<div class="page">
  <header>
    <div class="grow">
      <div class="row">
        <h1 class="truncate" tabindex="-1" bind:this={heading}>{title}</h1>
        {@render badge?.()}
      </div>
      {#if subtitle}<p class="muted truncate">{subtitle}</p>{/if}
    </div>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </header>
  <div class="body" bind:this={body}>
    <div class="stack">{@render children()}</div>
  </div>
  {#if footer}<footer>{@render footer()}</footer>{/if}
</div>

<style>
  .page {
    /* On a wide window the content keeps a readable width, in the middle. */
    --margin: max(var(--space-5), calc((100% - 1320px) / 2));
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  header,
  .body,
  footer {
    padding-inline: var(--margin);
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    min-height: 76px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .body {
    position: relative;
    flex: 1;
    padding-block: var(--space-4) var(--space-5);
    /* The scrollbar's room is always kept, and comes out of the margin. */
    padding-right: calc(var(--margin) - 12px);
    overflow-y: scroll;
  }
  footer {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 60px;
    padding-block: var(--space-2);
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
</style>
