<!-- @component One alert channel: how its alerts have fared, and its Test button. -->
<script lang="ts">
  import { backend } from '../../lib/backend';
  import Badge from '../../lib/components/Badge.svelte';
  import Button from '../../lib/components/Button.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import { counted } from '../../lib/format';
  import { when } from '../../lib/load/stamp';
  import { Task } from '../../lib/task.svelte';
  import type { ChannelStatus } from '../../lib/types';
  import Entry from './Entry.svelte';
  import { KINDS } from './kinds';
  import { TestResult } from './test-result.svelte';

  const { channel, onedit, onremove }: { channel: ChannelStatus; onedit: () => void; onremove: () => void } = $props();

  const task = new Task();
  const result = new TestResult(() => channel.trouble && `${channel.waiting} ${channel.trouble}`);
  const sent: string | null = $derived(channel.last_sent_at && when(channel.last_sent_at));
  const kind: string = $derived(channel.kind === 'desktop' ? 'Desktop notification' : KINDS[channel.kind].label);
  const detail: string = $derived(
    [kind, channel.host, sent ? `Last alert ${sent}` : 'Nothing sent yet'].filter(Boolean).join(' · '),
  );

  async function test(): Promise<void> {
    result.passed = false;
    result.passed = await task.run(() => backend.testChannel(channel.name));
  }

  function edit(): void {
    [result.passed, task.problem] = [false, null];
    onedit();
  }
</script>

<Entry title={channel.name} {detail}>
  {#snippet badge()}
    {#if channel.waiting > 0}<Badge tone="warn">{counted(channel.waiting, 'alert')} waiting</Badge>{/if}
  {/snippet}
  {#snippet actions()}
    <Button small onclick={test}>{task.running ? 'Sending…' : 'Test'}</Button>
    {#if channel.kind !== 'desktop'}<Button small onclick={edit}>Change</Button>{/if}
    <Button small kind="quiet" onclick={onremove}>Remove</Button>
  {/snippet}
  {#if result.passed}
    <Notice tone="good"><p>The test alert was delivered.</p></Notice>
  {:else if task.problem}
    <Notice tone="bad" title="The test alert was not delivered"><p>{task.problem.message}</p></Notice>
  {/if}
  {#if channel.trouble}
    <Notice tone="bad" title="The last alert was not delivered"><p>{channel.trouble}</p></Notice>
  {/if}
</Entry>
