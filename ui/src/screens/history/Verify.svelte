<!-- @component Checks the audit chain, the originals and the stored rows, and names what is wrong. -->
<script lang="ts">
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Working from '../../lib/components/Working.svelte';
  import { counted } from '../../lib/format';
  import { Task } from '../../lib/task.svelte';
  import type { Verification } from '../../lib/types';

  const task = new Task();
  let result: Verification | null = $state.raw(null);

  function verify(): void {
    result = null;
    void task.run(async (job) => (result = await backend.verify(job)));
  }
</script>

<Card
  title="Is the history intact?"
  hint="Checks every audit entry, original file and stored row against its checksum."
>
  {#snippet actions()}
    <Button icon="shield" disabled={task.running} onclick={verify}>Verify</Button>
  {/snippet}
</Card>
<Working {task} label="Verifying" />
<ProblemNotice problem={task.problem} />
{#if result?.problems.length}
  <Notice tone="bad" title="{counted(result.problems.length, 'thing is', 'things are')} wrong">
    {#each result.problems as problem, index (index)}<p>{problem}</p>{/each}
    <p class="muted small">Keep this workspace as it is, and restore a backup from Settings.</p>
  </Notice>
{:else if result}
  <Notice tone="good" title="Everything is intact">
    <p>
      Checked {counted(result.audit_entries, 'audit entry', 'audit entries')}, {counted(result.originals, 'original')} and
      {counted(result.loads, 'load')}.
    </p>
    <p class="muted small">Head of the chain: <code>{result.head}</code></p>
  </Notice>
{/if}
