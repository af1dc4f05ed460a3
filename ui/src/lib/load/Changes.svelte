<!-- @component What a merge, a replacement or an undo would do to the current records. -->
<script lang="ts">
  import { backend } from '../backend';
  import Badge from '../components/Badge.svelte';
  import Card from '../components/Card.svelte';
  import Icon from '../components/Icon.svelte';
  import Notice from '../components/Notice.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import ShowMore, { FIRST_SHOWN } from '../components/ShowMore.svelte';
  import Table from '../components/Table.svelte';
  import { signed } from '../decimal';
  import { capital, count, title } from '../format';
  import { Query } from '../query.svelte';
  import type { ChangePreview, Intent, Load, RecordChange, TypeInfo } from '../types';
  import PaidWarning from './PaidWarning.svelte';
  import { fieldOf, isFigure, shown, valueColumns } from './values';

  const { load, intent }: { load: Load; intent: Intent } = $props();

  const type: TypeInfo = $derived(load.record_type);
  const id: string = $derived(load.id);
  let listed: number = $state(FIRST_SHOWN);
  const preview = new Query((job) => backend.preview(id, intent, listed, job()));

  /** One record goes and another comes, as when pay moves to another state. */
  function isMove({ before, after }: RecordChange): boolean {
    return before !== null && after !== null && type.key.some((name) => before[name] !== after[name]);
  }

  function counts({ inserted, updated, unchanged, retired, changes }: ChangePreview): [string, number][] {
    const moved = changes.filter(isMove).length;
    const all = {
      Added: inserted - moved,
      Changed: updated,
      Moved: moved,
      Removed: retired - moved,
      Unchanged: unchanged,
    };
    return Object.entries(all).filter(([label, n]) => label !== 'Moved' || n > 0);
  }

  /** What differs in a changed record. Of one that comes or goes, its amounts and what tells it from the others. */
  function columnsOf({ label, before, after }: RecordChange): string[] {
    const all = valueColumns(type);
    if (before && after) return all.filter((name) => (before[name] ?? '') !== (after[name] ?? ''));
    const values = before ?? after ?? {};
    const tellsApart = (name: string): boolean =>
      type.key.includes(name) && !label.split(' ').includes(values[name] ?? '');
    return all.filter((name) => values[name] && (isFigure(fieldOf(type, name)) || tellsApart(name)));
  }
</script>

<ProblemNotice problem={preview.problem} />
{#if preview.value}
  {const { inserted, updated, retired, differences, changes, notes, paid_warning } = $derived(preview.value)}
  <PaidWarning warning={paid_warning} />
  <Card flush>
    <dl aria-label="What will change">
      {#each counts(preview.value) as [label, n] (label)}
        <div>
          <dt class="muted small">{label}</dt>
          <dd>{count(n)}</dd>
        </div>
      {/each}
      {#each Object.entries(differences) as [name, difference] (name)}
        <div>
          <dt class="muted small">{title(type, name)}</dt>
          <dd>{signed(difference)}</dd>
        </div>
      {/each}
    </dl>
    {#if changes.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="changes" role="group" aria-label="Each change" tabindex="0">
        <Table label="Records that will change">
          <thead><tr><th>{capital(type.singular)}</th><th>Will be</th><th>Values</th></tr></thead>
          <tbody>
            {#each changes as change, index (index)}
              {const { before, after } = $derived(change)}
              <tr>
                <th scope="row">{change.label}</th>
                <td>
                  {#if isMove(change)}<Badge tone="info" icon="arrow">Moved</Badge>
                  {:else if before && after}<Badge tone="info" icon="edit">Changed</Badge>
                  {:else if after}<Badge tone="good" icon="add">Added</Badge>
                  {:else}<Badge tone="bad" icon="close">Removed</Badge>{/if}
                </td>
                <td>
                  {#each columnsOf(change) as name (name)}
                    {const text = $derived(
                      (values: Record<string, string>) => shown(fieldOf(type, name), values[name] ?? '') || '(blank)',
                    )}
                    <span class="value nowrap">
                      <span class="muted">{title(type, name)}</span>
                      {#if before}{text(before)}{/if}
                      {#if before && after}<Icon name="arrow" size={13} /><span class="spoken">becomes</span>{/if}
                      {#if after}<strong>{text(after)}</strong>{/if}
                    </span>
                  {/each}
                </td>
              </tr>
            {/each}
          </tbody>
        </Table>
      </div>
    {/if}
  </Card>
  <ShowMore total={inserted + updated + retired} bind:shown={listed} />
  {#if notes.length > 0}
    <Notice tone="warn">
      {#each notes as note, index (index)}<p>{note}</p>{/each}
    </Notice>
  {/if}
{:else if preview.waiting}
  <p class="muted" role="status">Working out what will change…</p>
{/if}

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-6);
    padding: var(--space-2) var(--space-4);
  }
  dd {
    font-size: var(--text-large);
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  .changes {
    max-height: 212px;
    overflow-y: auto;
    outline-offset: -2px;
  }
  .value {
    display: inline-block;
    margin-right: var(--space-4);
    font-variant-numeric: tabular-nums;
  }
</style>
