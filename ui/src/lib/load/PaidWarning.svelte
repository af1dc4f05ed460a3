<!-- @component Warns that pay which is about to change, or to go out again, may be paid already. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';

  const { warning }: { warning: string | null } = $props();
</script>

{#if warning}<Notice tone="warn" title="This may be paid already"><p>{warning}</p></Notice>{/if}
