<!-- @component Fixes every row with the same fault in one step. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../app.svelte';
  import { backend, type Job } from '../backend';
  import Checkbox from '../components/Checkbox.svelte';
  import RadioGroup from '../components/RadioGroup.svelte';
  import ReasonDialog from '../components/ReasonDialog.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { counted, title } from '../format';
  import type { FaultGroup, FixAction, Load } from '../types';
  import { fixActions } from './fix-actions';
  import PaidWarning from './PaidWarning.svelte';
  import { faultTitle, fieldOf, outcomeText } from './values';

  interface Props {
    load: Load;
    group: FaultGroup;
    onchange: (load: Load) => void;
    onclose: () => void;
  }
  const { load, group, onchange, onclose }: Props = $props();

  const ALL = 'all';
  const negative: boolean = $derived(group.code === 'ERR_NEGATIVE' && load.record_type.pays_people);
  /** Masked values cannot tell rows apart. */
  const values: [string, number][] = $derived(
    group.field === null || fieldOf(load.record_type, group.field)?.personal ? [] : group.values,
  );
  const actions = $derived(fixActions(group.rows, negative).filter(([kind]) => kind !== 'set' || group.field !== null));

  // One new value seldom suits rows with different faulty values, so it starts with the commonest.
  let scope: string = $state(untrack(() => (values.length > 0 && !negative ? '0' : ALL)));
  let kind: FixAction['kind'] = $state(untrack(() => (negative ? 'adjustment' : (actions[0]?.[0] ?? 'dismiss'))));
  let text: string = $state('');
  let remember: boolean = $state(false);

  const [value, rows]: [string | null, number] = $derived(values[Number(scope)] ?? [null, group.rows]);
  const scopes: [string, string][] = $derived([
    ...values.map(([faulty, n], at): [string, string] => [
      String(at),
      `${counted(n, 'row')} with ${faulty ? `“${faulty}”` : 'a blank'}`,
    ]),
    [ALL, `All ${counted(group.rows, 'row')}, whatever the value`],
  ]);
  const canRemember: boolean = $derived(kind === 'set' && !!value);

  async function save(reason: string, merge: boolean, job: Job): Promise<void> {
    const { code, field } = group;
    const action: FixAction = kind === 'set' ? { kind, values: { [field ?? '']: text } } : { kind };
    const outcome = await backend.fix(
      {
        load: load.id,
        rows: { kind: 'same_fault', code, field, value },
        action,
        reason,
        merge,
        save_value_map: canRemember && remember,
      },
      job,
    );
    app.say(kind === 'dismiss' ? `${counted(rows, 'row')} dismissed.` : outcomeText(outcome));
    onchange(outcome.load);
  }
</script>

<ReasonDialog
  title={faultTitle(load.record_type, group, app.code(group.code).title)}
  hint="What the vendor sent is kept, and the report shows both."
  confirm="{{ set: 'Fix', dismiss: 'Dismiss', adjustment: 'Accept' }[kind]} {counted(rows, 'row')}"
  example="confirmed with the vendor"
  run={save}
  {onclose}
>
  {#if load.status === 'loaded' && kind !== 'dismiss'}<PaidWarning warning={load.paid_warning} />{/if}
  {#if values.length > 0 && values[0]?.[1] !== group.rows}
    <SelectField label="Which rows" options={scopes} bind:value={scope} />
  {:else}
    <p>{scopes[0]?.[1]}.</p>
  {/if}
  <RadioGroup label="What to do" inline={actions.length < 3} options={actions} bind:value={kind} />
  {#if kind === 'set' && group.field !== null}
    <TextField
      label="New value for {title(load.record_type, group.field)}"
      data-first
      required={fieldOf(load.record_type, group.field)?.required}
      bind:value={text}
    />
    {#if canRemember}
      <Checkbox
        label="Remember this for {load.source}"
        hint="Later files that say “{value}” are read the same way."
        bind:checked={remember}
      />
    {/if}
  {/if}
</ReasonDialog>
