<!-- @component One record followed back: its versions, its rule and its row in the original. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import { backend } from '../backend';
  import Badge from '../components/Badge.svelte';
  import Card from '../components/Card.svelte';
  import Dialog from '../components/Dialog.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { lineName } from '../line';
  import RuleFacts from '../reference/RuleFacts.svelte';
  import { title } from '../format';
  import { Query } from '../query.svelte';
  import type { RecordVersion, TypeInfo } from '../types';
  import CellChanges from './CellChanges.svelte';
  import OriginalPage from './OriginalPage.svelte';
  import RowCells from './RowCells.svelte';
  import { stamped } from './stamp';
  import { fieldOf, shown, valueColumns } from './values';

  interface Props {
    load: string;
    row: number;
    type: TypeInfo;
    onclose: () => void;
  }
  const { load, row, type, onclose }: Props = $props();

  const trace = new Query(() => backend.trace(load, row));

  function differs(name: string, version: RecordVersion, before?: RecordVersion): boolean {
    return before !== undefined && (before.values[name] ?? '') !== (version.values[name] ?? '');
  }

  function openLoad(id: string): void {
    onclose();
    app.showLoad(id);
  }
</script>

<Dialog
  wide
  title="Row {lineName(row)} of load {load}"
  hint="Where this {type.singular} came from, and what has become of it."
  {onclose}
>
  <ProblemNotice problem={trace.problem} />
  {#if trace.value}
    {const { versions, rule, headers, file } = $derived(trace.value)}
    {#if versions.length > 0}
      <Card flush title="Versions" hint="Oldest first. Underlined values changed.">
        <ol>
          {#each versions as version, index (index)}
            <li class="stack tight">
              <div class="row wrap">
                <strong>{version.event}:</strong>
                <button type="button" class="link" onclick={() => openLoad(version.load)}>Load {version.load}</button>
                <span class="muted">row {lineName(version.row)} of {version.file_name}</span>
                {#if version.current}<Badge tone="good" icon="check">Current</Badge>{/if}
                {#if version.undone}<Badge icon="undo">Undone</Badge>{/if}
                {#if version.exported}<Badge tone="info" icon="export">Exported</Badge>{/if}
              </div>
              <dl>
                {#each valueColumns(type).filter((name) => version.values[name]) as name (name)}
                  <div>
                    <dt class="muted small">{title(type, name)}</dt>
                    <dd class={{ changed: differs(name, version, versions[index - 1]) }}>
                      {shown(fieldOf(type, name), version.values[name] ?? '')}
                    </dd>
                  </div>
                {/each}
              </dl>
              <p class="muted small">{stamped(version.stamp)}</p>
            </li>
          {/each}
        </ol>
      </Card>
    {/if}
    {#each trace.value.fixes as fix (fix.id)}
      <Card flush title={fix.summary} hint={stamped(fix.stamp)}>
        {#if fix.changes.length > 0}<CellChanges {type} changes={fix.changes} />{/if}
      </Card>
    {/each}
    <Card flush title="As the vendor sent it" hint="{file.name}, line {trace.value.row.line}. SHA-256 {file.sha256}">
      <RowCells row={trace.value.row} {headers} />
    </Card>
    <OriginalPage {load} row={trace.value.row} {headers} />
    {#if rule}<Card title="Its rule"><RuleFacts {rule} /></Card>{/if}
  {/if}
</Dialog>

<style>
  li {
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--line);
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-5);
  }
  .changed {
    font-weight: 600;
    text-decoration: underline;
    text-underline-offset: 3px;
  }
</style>
