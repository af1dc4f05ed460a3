<!-- @component Says how much of a long list is shown, and shows more of it. -->
<script lang="ts" module>
  /** How many lines a long list starts with. */
  export const FIRST_SHOWN = 200;
</script>

<script lang="ts">
  import { count } from '../format';
  import Button from './Button.svelte';

  let { shown = $bindable(), total }: { shown: number; total: number } = $props();
</script>

{#if shown < total}
  <div class="row">
    <p class="muted small">The first {count(shown)} of {count(total)} are listed.</p>
    <Button small onclick={() => (shown *= 2)}>Show more</Button>
  </div>
{/if}

<style>
  div {
    padding: var(--space-2) var(--space-4);
  }
</style>
