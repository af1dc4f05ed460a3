<!-- @component A table that scrolls sideways when it must, from the keyboard too. Give it a `thead` and a `tbody`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();

  let width: number = $state(0);
  let needed: number = $state(0);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex={needed > width ? 0 : null} bind:clientWidth={width}>
  <table bind:clientWidth={needed}>
    <caption class="spoken">{label}</caption>
    {@render children()}
  </table>
</div>

<style>
  div {
    position: relative;
    overflow-x: auto;
    outline-offset: -2px;
  }
</style>
