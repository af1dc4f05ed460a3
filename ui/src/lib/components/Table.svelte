<!-- @component A table that scrolls sideways when it must, from the keyboard too. Give it a `thead` and a `tbody`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** A long table scrolls within the window's height, under headings that stay in view. */
    long?: boolean;
    children: Snippet;
  }
  const { label, long = false, children }: Props = $props();

  let width: number = $state(0);
  let needed: number = $state(0);
  const wide: boolean = $derived(needed > width);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class={{ long, wide }} role="group" aria-label={label} tabindex={long || wide ? 0 : null} bind:clientWidth={width}>
  <table bind:clientWidth={needed}>
    <caption class="spoken">{label}</caption>
    {@render children()}
  </table>
</div>

<style>
  div {
    position: relative;
    overflow-x: hidden;
    outline-offset: -2px;
  }
  /* Left to `auto`, WebKit makes no room for the scrollbar. */
  .wide {
    overflow-x: scroll;
  }
  .long {
    max-height: calc(100vh - 280px);
    overflow-y: auto;
    scroll-padding-top: 40px;
  }
  .long :global(thead th) {
    position: sticky;
    top: 0;
    z-index: 1;
  }
</style>
