<!-- @component A message that stands out, with an icon for its tone and room for what to do next. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    tone: 'good' | 'warn' | 'bad' | 'info';
    title?: string;
    icon?: IconName;
    actions?: Snippet;
    children?: Snippet;
  }
  const { tone, title, icon, actions, children }: Props = $props();
</script>

<div class={['notice', { line: !title && actions }]} data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
  <span class="icon"><Icon name={icon ?? tone} size={20} /></span>
  <div class="grow text">
    {#if title}<strong>{title}</strong>{/if}
    {@render children?.()}
  </div>
  {#if actions}<div class="row actions">{@render actions()}</div>{/if}
</div>

<style>
  .notice {
    --tone: var(--info);
    display: flex;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border: 1px solid color-mix(in srgb, var(--tone) 28%, transparent);
    border-radius: var(--radius-large);
    background: var(--info-soft);
  }
  [data-tone='good'] {
    --tone: var(--good);
    background: var(--good-soft);
  }
  [data-tone='warn'] {
    --tone: var(--warn);
    background: var(--warn-soft);
  }
  [data-tone='bad'] {
    --tone: var(--bad);
    background: var(--bad-soft);
  }
  .line {
    align-items: center;
  }
  .icon {
    display: flex;
    color: var(--tone);
  }
  .text {
    display: flex;
    flex-direction: column;
    gap: 2px;
  }
  .actions {
    flex: none;
  }
</style>
