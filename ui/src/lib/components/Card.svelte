<!-- @component A titled panel. A `flush` one lets a table or list run to its edges. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title?: string;
    hint?: string;
    flush?: boolean;
    actions?: Snippet;
    children?: Snippet;
  }
  const { title, hint, flush = false, actions, children }: Props = $props();
</script>

<section>
  {#if title}
    <header>
      <div class="grow">
        <h2>{title}</h2>
        {#if hint}<p class="muted small">{hint}</p>{/if}
      </div>
      {#if actions}<div class="row">{@render actions()}</div>{/if}
    </header>
  {/if}
  {#if children}<div class={flush ? 'flush' : 'padded stack'}>{@render children()}</div>{/if}
</section>

<style>
  section {
    min-width: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    padding: var(--space-3) var(--space-4);
  }
  .padded {
    padding: var(--space-4);
  }
  header + .padded {
    padding-top: var(--space-1);
  }
</style>
