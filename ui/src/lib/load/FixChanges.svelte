<!-- @component What one fix changed. A load holds only the first changes, so the others are fetched when wanted. -->
<script lang="ts">
  import { backend } from '../backend';
  import Button from '../components/Button.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { FIRST_SHOWN } from '../components/ShowMore.svelte';
  import { Query } from '../query.svelte';
  import type { Fix, Load } from '../types';
  import CellChanges from './CellChanges.svelte';

  const { load, fix }: { load: Load; fix: Fix } = $props();

  let shown: number = $state(FIRST_SHOWN);
  const all = new Query(() => (shown > FIRST_SHOWN ? backend.fixChanges(load.id, fix.id) : undefined));
</script>

<CellChanges type={load.record_type} changes={all.value ?? fix.changes} bind:shown />
<ProblemNotice problem={all.problem} />
{#if shown === FIRST_SHOWN && fix.changes.length === FIRST_SHOWN}
  <div class="row">
    <p class="muted small">The first {FIRST_SHOWN} are listed.</p>
    {#if !fix.undone}<Button small onclick={() => (shown *= 2)}>Show more</Button>{/if}
  </div>
{/if}

<style>
  div {
    padding: var(--space-2) var(--space-4);
  }
</style>
