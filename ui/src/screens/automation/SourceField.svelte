<!-- @component The name of a saved source, or of one that its first load will make. -->
<script lang="ts">
  import { backend } from '../../lib/backend';
  import TextField from '../../lib/components/TextField.svelte';
  import { Query } from '../../lib/query.svelte';

  let { value = $bindable(), readonly = false }: { value: string; readonly?: boolean } = $props();

  const sources = new Query(() => backend.sources());
  const names: string[] = $derived(sources.value?.map((source) => source.name) ?? []);
  const typed: string = $derived(value.trim().toLowerCase());
  const isNew: boolean = $derived(typed !== '' && !names.some((name) => name.toLowerCase() === typed));
</script>

<TextField
  label="Source"
  bind:value
  {readonly}
  suggestions={names}
  hint={isNew && sources.value
    ? 'No source has this name yet. Its first load will make it.'
    : 'The vendor that the files come from.'}
/>
