<!-- @component What a known vendor has renamed, added or dropped since its last file. -->
<script lang="ts">
  import Button from '../../lib/components/Button.svelte';
  import Notice from '../../lib/components/Notice.svelte';
  import { list } from '../../lib/format';
  import type { FieldSource, Inspection, Renamed } from '../../lib/types';
  import { flow } from './flow.svelte';

  const { inspection }: { inspection: Inspection } = $props();

  let answered: Renamed[] = $state.raw([]);
  const renamed: Renamed[] = $derived([...inspection.source.renamed, ...answered]);
  const open: Renamed[] = $derived(
    inspection.source.renamed.filter(({ from }) => !answered.some((done) => done.from === from)),
  );
  /** One column may serve several fields, and is asked about once. */
  const asked: Renamed[] = $derived(
    open.filter((rename, at) => open.findIndex(({ from }) => from === rename.from) === at),
  );
  const added: string[] = $derived(inspection.source.added.filter((name) => !renamed.some(({ to }) => to === name)));
  const dropped: string[] = $derived(
    inspection.source.dropped.filter((name) => !renamed.some(({ from }) => from === name)),
  );

  function settle({ from, to }: Renamed, same: boolean): void {
    const renames = open.filter((rename) => rename.from === from);
    answered = [...answered, ...renames];
    flow.change(({ settings }) => {
      for (const { field } of renames) {
        // The proposal has every part of a sum, with the new heading in the old one's place.
        const proposed: FieldSource | null = inspection.fields.find((match) => match.field === field)?.source ?? null;
        settings.mapping[field] = same ? (proposed ?? { kind: 'columns', headings: [to] }) : { kind: 'unused' };
      }
    });
  }
</script>

{#each asked as rename (rename.from)}
  <Notice tone="info" icon="question">
    <p><strong>{rename.from}</strong> is gone and <strong>{rename.to}</strong> is new. Same thing?</p>
    {#snippet actions()}
      <Button small kind="primary" onclick={() => settle(rename, true)}>Yes, same thing</Button>
      <Button small onclick={() => settle(rename, false)}>No</Button>
    {/snippet}
  </Notice>
{/each}
{#if added.length > 0 || dropped.length > 0}
  <Notice tone="info" title="The columns differ from the last file from {flow.source}">
    {#if added.length > 0}<p>New: {list(added)}.</p>{/if}
    {#if dropped.length > 0}<p>Gone: {list(dropped)}.</p>{/if}
  </Notice>
{/if}
