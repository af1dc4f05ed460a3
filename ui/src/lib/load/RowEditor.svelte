<!-- @component Corrects, dismisses or adjusts one row. The row is validated again as the person types. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../app.svelte';
  import { backend, type Job } from '../backend';
  import Disclosure from '../components/Disclosure.svelte';
  import Notice from '../components/Notice.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import RadioGroup from '../components/RadioGroup.svelte';
  import ReasonDialog from '../components/ReasonDialog.svelte';
  import TextField from '../components/TextField.svelte';
  import { lineName } from '../line';
  import { Query } from '../query.svelte';
  import type { Fault, FieldInfo, FixAction, FixOutcome, GridRow, Load } from '../types';
  import { fixActions } from './fix-actions';
  import PaidWarning from './PaidWarning.svelte';
  import RowCells from './RowCells.svelte';
  import { fieldsInUse, outcomeText, shown } from './values';

  interface Props {
    load: Load;
    row: GridRow;
    /** The cell that was clicked. */
    field?: string;
    onchange: (load: Load) => void;
    onclose: () => void;
  }
  const { load, row, field, onchange, onclose }: Props = $props();

  type Kind = FixAction['kind'] | 'reinstate' | 'set_aside';
  let kind: Kind = $state(
    untrack(() => (row.state === 'dismissed' || row.state === 'set_aside' ? 'reinstate' : 'set')),
  );
  /** Only what was typed, so that a masked value is never sent back as if it were the true one. */
  let typed: Record<string, string> = $state.raw({});

  const malformed: boolean = $derived(
    row.faults.some(({ code }) => code === 'ERR_RAGGED_ROW' || code === 'ERR_UNCLOSED_QUOTE'),
  );
  /** The cells of a malformed row may have slipped, so saving it confirms every value in the form. */
  const confirmed: Record<string, string> = $derived(
    Object.fromEntries(
      malformed
        ? load.record_type.fields.map(({ name, personal }) => [name, personal ? '' : (row.inputs[name] ?? '')])
        : [],
    ),
  );
  const values: Record<string, string> = $derived({
    ...confirmed,
    ...Object.fromEntries(
      Object.entries(typed).filter(([name, text]) => text !== (confirmed[name] ?? row.inputs[name] ?? '')),
    ),
  });
  const changed: boolean = $derived(Object.keys(values).length > 0);
  const tried = new Query(() => (changed ? backend.tryFix(load.id, row.index, values) : undefined));
  const result: GridRow = $derived(tried.value ?? row);
  const rowFaults: Fault[] = $derived(result.faults.filter((fault) => fault.field === null));

  const main: FieldInfo[] = $derived.by(() => {
    const inUse = fieldsInUse(load);
    return load.record_type.fields.filter(
      ({ name }) => inUse.includes(name) || name === field || row.faults.some((fault) => fault.field === name),
    );
  });
  const others: FieldInfo[] = $derived(load.record_type.fields.filter((other) => !main.includes(other)));
  const first: string | undefined = $derived(field ?? row.faults.find((fault) => fault.field)?.field ?? main[0]?.name);
  const actions: [Kind, string, string][] = $derived.by(() => {
    const all = fixActions(1, row.faults.some(({ code }) => code === 'ERR_NEGATIVE') && load.record_type.pays_people);
    if (row.state === 'set_aside') return [['reinstate', 'Make it a record', 'It is checked like any other row.']];
    if (row.state !== 'dismissed')
      return [...all, ['set_aside', 'It is no record', 'A total or a note. Set it aside.']];
    return [
      ['reinstate', 'Bring it back', 'It is checked again as it is.'],
      ...all.filter(([kind]) => kind !== 'dismiss'),
    ];
  });

  function send(reason: string, merge: boolean, job: Job): Promise<FixOutcome> {
    if (kind === 'reinstate') return backend.reinstate(load.id, [row.index], reason, merge, job);
    if (kind === 'set_aside') return backend.setAside(load.id, [row.index], reason, merge, job);
    const action: FixAction = kind === 'set' ? { kind, values } : { kind };
    const rows = { kind: 'rows' as const, rows: [row.index] };
    return backend.fix({ load: load.id, rows, action, reason, merge, save_value_map: false }, job);
  }

  async function save(reason: string, merge: boolean, job: Job): Promise<void> {
    const outcome = await send(reason, merge, job);
    const left = { dismiss: 'dismissed', set_aside: 'set aside' };
    app.say(
      kind === 'dismiss' || kind === 'set_aside' ? `Row ${lineName(row.index)} ${left[kind]}.` : outcomeText(outcome),
    );
    onchange(outcome.load);
  }
</script>

{#snippet input(info: FieldInfo)}
  {const text = $derived(typed[info.name] ?? confirmed[info.name] ?? row.inputs[info.name] ?? '')}
  {const read = $derived(shown(info, result.values[info.name] ?? ''))}
  <TextField
    label={info.title}
    data-first={info.name === first ? '' : null}
    fault={result.faults
      .filter((fault) => fault.field === info.name)
      .map(({ message }) => message)
      .join(' ')}
    hint={info.name in values && read && read !== text ? `Read as ${read}` : undefined}
    onfocus={(event) => event.currentTarget.select()}
    bind:value={() => text, (value) => (typed = { ...typed, [info.name]: value })}
  />
{/snippet}

<ReasonDialog
  wide
  title="Fix row {lineName(row.index)}"
  hint="What the vendor sent is kept, and the report shows both."
  confirm={{
    set: 'Save the fix',
    dismiss: 'Dismiss the row',
    adjustment: 'Accept as an adjustment',
    reinstate: row.state === 'set_aside' ? 'Make it a record' : 'Bring the row back',
    set_aside: 'Set the row aside',
  }[kind]}
  example="confirmed with the vendor"
  disabled={kind === 'set' && !changed}
  run={save}
  {onclose}
>
  {#if load.status === 'loaded' && (kind !== 'dismiss' || row.state === 'accepted')}<PaidWarning
      warning={load.paid_warning}
    />{/if}
  <RadioGroup inline label="What to do" options={actions} bind:value={kind} />
  {#if kind === 'set'}
    {#if malformed}<Notice tone="warn" title="Its cells may have slipped, so check every value">
        <p>As sent: <code>{row.cells.join(' | ')}</code></p>
      </Notice>{/if}
    <div class="fields">
      {#each main as info (info.name)}{@render input(info)}{/each}
    </div>
    {#if others.length > 0}
      <Disclosure label="Other fields">
        <div class="fields">
          {#each others as info (info.name)}{@render input(info)}{/each}
        </div>
      </Disclosure>
    {/if}
    {#if row.origins.length > 0}<RowCells {row} headers={load.headers} />{/if}
    <ProblemNotice problem={tried.problem} />
    {#if rowFaults.length > 0}
      <Notice tone="warn">
        {#each rowFaults as fault, index (index)}<p>{fault.message}</p>{/each}
      </Notice>
    {:else if tried.value?.faults.length === 0}
      <Notice tone="good"><p>With this change the row is accepted.</p></Notice>
    {/if}
  {:else}
    <p>As sent: <code>{row.cells.join(' | ')}</code></p>
    {#if kind === 'dismiss' && row.state === 'accepted'}<p>
        It is left out of the records and of every later export.
      </p>{/if}
    {#each row.faults as fault, index (index)}<p>{fault.message}</p>{/each}
  {/if}
</ReasonDialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--space-3);
  }
</style>
