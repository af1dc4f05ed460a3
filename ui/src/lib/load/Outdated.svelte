<!-- @component Says what has changed in the workspace since a draft or a held load was checked. -->
<script lang="ts">
  import { backend } from '../backend';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../query.svelte';
  import type { Load } from '../types';

  const { load }: { load: Load } = $props();

  const changes = new Query(() => backend.outdated(load.id));
</script>

{#if changes.value?.length}
  <Notice tone="warn" title="It loads as it was checked">
    {#each changes.value as change (change)}<p>{change}</p>{/each}
  </Notice>
{/if}
