<!-- @component The Import screen: an invitation to drop a file, or the step that the open file has reached. -->
<script lang="ts">
  import ColumnsStep from './ColumnsStep.svelte';
  import CorrectionsStep from './CorrectionsStep.svelte';
  import DoneStep from './DoneStep.svelte';
  import FileStep from './FileStep.svelte';
  import { flow } from './flow.svelte';
  import ReviewStep from './ReviewStep.svelte';
  import Start from './Start.svelte';
</script>

{#key flow.file}
  {#if flow.file === null}
    <Start />
  {:else if flow.corrections}
    <CorrectionsStep file={flow.file} corrections={flow.corrections} />
  {:else if flow.step === 'done' && flow.load}
    <DoneStep load={flow.load} />
  {:else if flow.step === 'review' && flow.load}
    <ReviewStep load={flow.load} />
  {:else if flow.step === 'columns' && flow.inspection}
    <ColumnsStep file={flow.file} inspection={flow.inspection} />
  {:else}
    <FileStep file={flow.file} />
  {/if}
{/key}
