<!-- @component What most people will not need, folded away under a line that opens it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  let { label, open = $bindable(false), children }: { label: string; open?: boolean; children: Snippet } = $props();
</script>

<div class="stack">
  <button type="button" class="row" aria-expanded={open} onclick={() => (open = !open)}>
    <Icon name={open ? 'down' : 'right'} />{label}
  </button>
  {#if open}{@render children()}{/if}
</div>

<style>
  button {
    align-self: flex-start;
    gap: var(--space-1);
    border-radius: 2px;
    color: var(--accent);
    font-weight: 500;
  }
</style>
