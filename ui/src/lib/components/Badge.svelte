<!-- @component A word or two of status. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    tone?: 'good' | 'warn' | 'bad' | 'info';
    icon?: IconName;
    children: Snippet;
  }
  const { tone, icon, children }: Props = $props();
</script>

<span data-tone={tone}>
  {#if icon}<Icon name={icon} size={13} />{/if}
  {@render children()}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    padding: 0 var(--space-2);
    border-radius: 10px;
    background: var(--line);
    color: var(--text);
    font-size: 12px;
    font-weight: 500;
    line-height: 20px;
    vertical-align: bottom;
    white-space: nowrap;
  }
  [data-tone='good'] {
    background: var(--good-soft);
    color: var(--good);
  }
  [data-tone='warn'] {
    background: var(--warn-soft);
    color: var(--warn);
  }
  [data-tone='bad'] {
    background: var(--bad-soft);
    color: var(--bad);
  }
  [data-tone='info'] {
    background: var(--info-soft);
    color: var(--info);
  }
</style>
