<!-- @component Tabs, moved between with the arrow keys, above the panel of the chosen one. -->
<script lang="ts" module>
  export interface Tab<Id> {
    id: Id;
    label: string;
    count?: number;
    tone?: 'warn' | 'bad';
  }
</script>

<script lang="ts" generics="Id extends string">
  import type { Snippet } from 'svelte';
  import { count } from '../format';
  import { unsaved } from '../unsaved.svelte';
  import Badge from './Badge.svelte';

  interface Props {
    label: string;
    tabs: Tab<Id>[];
    selected: Id;
    children: Snippet;
  }
  let { label, tabs, selected = $bindable(), children }: Props = $props();
  const id = $props.id();

  function move(event: KeyboardEvent, from: number): void {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : tabs.at(to % tabs.length);
    if (!tab) return;
    event.preventDefault();
    select(tab);
  }

  function select(tab: Tab<Id>): void {
    if (tab.id === selected) return;
    unsaved.leave(() => {
      selected = tab.id;
      document.getElementById(`${id}-${tab.id}`)?.focus();
    });
  }
</script>

<div class="stack">
  <div role="tablist" aria-label={label}>
    {#each tabs as tab, index (tab.id)}
      <button
        type="button"
        role="tab"
        id="{id}-{tab.id}"
        aria-controls={id}
        aria-selected={tab.id === selected}
        tabindex={tab.id === selected ? 0 : -1}
        onclick={() => select(tab)}
        onkeydown={(event) => move(event, index)}
      >
        {tab.label}
        {#if tab.count}<Badge tone={tab.tone}>{count(tab.count)}</Badge>{/if}
      </button>
    {/each}
  </div>
  <div {id} class="stack" role="tabpanel" aria-labelledby="{id}-{selected}">{@render children()}</div>
</div>

<style>
  [role='tablist'] {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--space-5);
    box-shadow: inset 0 -1px var(--line);
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 36px;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }
  button:hover,
  [aria-selected='true'] {
    color: var(--text);
  }
  [aria-selected='true'] {
    border-color: var(--accent);
  }
</style>
