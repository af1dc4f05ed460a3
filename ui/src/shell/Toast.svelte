<!-- @component The latest passing message. -->
<script lang="ts">
  import { app } from '../lib/app.svelte';
  import Icon from '../lib/components/Icon.svelte';
</script>

<div class="place" role="status">
  {#if app.toast}
    <div class={['toast', { failed: app.toast.failed }]}>
      <Icon name={app.toast.failed ? 'warn' : 'good'} size={18} />
      <p class="grow">{app.toast.text}</p>
      {#if app.toast.failed}
        <button type="button" aria-label="Close the message" onclick={() => (app.toast = null)}>
          <Icon name="close" />
        </button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .place {
    position: absolute;
    inset: auto 0 72px;
    z-index: 2;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .toast {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    max-width: 560px;
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius-large);
    background: var(--text);
    box-shadow: var(--shadow-raised);
    color: var(--surface);
  }
  .failed {
    pointer-events: auto;
  }
</style>
