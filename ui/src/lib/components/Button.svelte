<!-- @component A button. One with an icon and no text needs an `aria-label`. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props extends HTMLButtonAttributes {
    kind?: 'primary' | 'plain' | 'quiet' | 'danger';
    small?: boolean;
    icon?: IconName;
    /** It is the screen's next step, which Ctrl+Enter also takes. */
    next?: boolean;
  }
  const { kind = 'plain', small = false, icon, next = false, children, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={[kind, { small, square: !children }]}
  title={next ? 'Ctrl+Enter' : children ? null : rest['aria-label']}
  aria-keyshortcuts={next ? 'Control+Enter Meta+Enter' : null}
  {...rest}
>
  {#if icon}<Icon name={icon} />{/if}
  {#if children}<span class="truncate">{@render children()}</span>{/if}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    max-width: 420px;
    height: var(--control);
    padding: 0 var(--space-4);
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
  }
  .small {
    gap: var(--space-1);
    height: var(--control-small);
    padding: 0 var(--space-3);
  }
  .square {
    width: var(--control-small);
    height: var(--control-small);
    padding: 0;
  }
  .plain {
    border-color: color-mix(in srgb, var(--line-strong) 60%, transparent);
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--text);
  }
  .quiet {
    color: var(--muted);
  }
  .plain:hover:enabled,
  .quiet:hover:enabled {
    background: var(--sunken);
    color: var(--text);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
  }
  .primary:hover:enabled {
    background: var(--accent-hover);
  }
  .danger {
    background: var(--bad);
    color: var(--surface);
  }
  button:disabled {
    opacity: 0.45;
  }
</style>
