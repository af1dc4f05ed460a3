<!-- @component Stands in for a list with nothing in it, and says what to do. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    icon: IconName;
    title: string;
    text: string;
    children?: Snippet;
  }
  const { icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span><Icon name={icon} size={24} /></span>
  <h2>{title}</h2>
  <p class="muted">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-7) var(--space-5);
    text-align: center;
  }
  span {
    display: flex;
    margin-bottom: var(--space-1);
    padding: var(--space-3);
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  p {
    max-width: 460px;
  }
  .row {
    margin-top: var(--space-2);
  }
</style>
