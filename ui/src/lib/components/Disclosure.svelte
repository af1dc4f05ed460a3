<!-- @component What most people will not need, folded away under a line that opens it. -->
<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  let { label, open = $bindable(false), children }: { label: string; open?: boolean; children: Snippet } = $props();
  let whole: HTMLElement;

  async function toggle(): Promise<void> {
    open = !open;
    await tick();
    if (open) whole.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="stack" bind:this={whole}>
  <button type="button" class="row" aria-expanded={open} onclick={toggle}>
    <Icon name={open ? 'down' : 'right'} />{label}
  </button>
  {#if open}{@render children()}{/if}
</div>

<style>
  div {
    scroll-margin: var(--space-5);
  }
  button {
    align-self: flex-start;
    gap: var(--space-1);
    border-radius: 2px;
    color: var(--accent);
    font-weight: 500;
  }
</style>
