<!-- @component One line of a list on this screen: what it is, how it is doing, and what can be done with it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    detail: string;
    badge?: Snippet;
    actions?: Snippet;
    children?: Snippet;
  }
  const { title, detail, badge, actions, children }: Props = $props();
</script>

<div class="entry stack tight" role="group" aria-label={title}>
  <div class="row">
    <div class="grow">
      <div class="row wrap"><strong>{title}</strong>{@render badge?.()}</div>
      <p class="muted small">{detail}</p>
    </div>
    {@render actions?.()}
  </div>
  {@render children?.()}
</div>

<style>
  .entry {
    padding: var(--space-3) var(--space-4);
    overflow-wrap: anywhere;
  }
  .entry:not(:first-child) {
    border-top: 1px solid var(--line);
  }
</style>
