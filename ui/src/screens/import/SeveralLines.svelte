<!-- @component Proposes to add up a person's lines, where they are for different jobs, projects or codes. -->
<script lang="ts">
  import Button from '../../lib/components/Button.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import { flow } from './flow.svelte';

  const { example }: { example: string } = $props();
</script>

<Notice tone="info" icon="question" title="Some people have several lines">
  <p>{example}</p>
  <p class="muted small">Each row stays traceable. Rows that may be copies of each other are still held back.</p>
  {#snippet actions()}
    <Button icon="check" onclick={() => flow.changeSettings({ add_lines: true })}>Add up each person’s lines</Button>
  {/snippet}
</Notice>
