<!-- @component The left rail, which leads to each screen. -->
<script lang="ts">
  import { app, type Screen } from '../lib/app.svelte';
  import Icon from '../lib/components/Icon.svelte';
  import { capital } from '../lib/format';
  import Logo from './Logo.svelte';

  interface Props {
    screens: Screen[];
    /** How many things wait on a screen. */
    badges: Partial<Record<Screen, number>>;
  }
  const { screens, badges }: Props = $props();
</script>

<nav aria-label="Screens">
  <div class="brand row"><Logo size={26} />Vouch</div>
  {#each screens as screen (screen)}
    <button type="button" aria-current={app.screen === screen ? 'page' : null} onclick={() => app.go(screen)}>
      <Icon name={screen} size={18} />{capital(screen)}
      {#if badges[screen]}<span class="waiting small">{badges[screen]}<span class="spoken"> waiting</span></span>{/if}
    </button>
  {/each}
  <p class="row small">
    <Icon name={app.status?.encrypted ? 'lock' : 'shield'} />
    {app.status?.encrypted ? 'Encrypted' : 'Works offline'}
  </p>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 2px;
    width: 184px;
    padding: 0 var(--space-2) var(--space-4);
    background: var(--rail);
    color: var(--rail-text);
  }
  .brand {
    height: 76px;
    padding: 0 var(--space-2);
    color: var(--rail-bright);
    font-size: 18px;
    font-weight: 600;
    letter-spacing: -0.02em;
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    height: 36px;
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    font-weight: 500;
  }
  button:focus-visible {
    outline-color: var(--rail-bright);
    outline-offset: -2px;
  }
  button:hover,
  [aria-current] {
    color: var(--rail-bright);
  }
  [aria-current] {
    background: var(--rail-active);
    font-weight: 600;
  }
  .waiting {
    margin-left: auto;
    padding: 0 6px;
    border-radius: 10px;
    background: var(--rail-bright);
    color: var(--rail);
  }
  p {
    margin-top: auto;
    padding: 0 var(--space-3);
  }
</style>
