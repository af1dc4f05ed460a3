<!-- @component Confirms a load that is held or that changes stored records, with a preview of what will change. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { backend } from '../backend';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Facts from '../components/Facts.svelte';
  import Notice from '../components/Notice.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { figure } from '../decimal';
  import { counted, period, title } from '../format';
  import { answer, noOptions } from '../options';
  import { Task } from '../task.svelte';
  import type { ChangeAnswer, Choice, Load, Problem } from '../types';
  import Changes from './Changes.svelte';
  import Outdated from './Outdated.svelte';
  import { loadText } from './values';

  interface Props {
    load: Load;
    question: Problem | null;
    /** The answer that was clicked, if one was. */
    choice?: Choice;
    ondone: (load: Load) => void;
    onclose: () => void;
  }
  const { load, question: known, choice: clicked, ondone, onclose }: Props = $props();

  const task = new Task();
  let question: Problem | null = $state.raw(untrack(() => known));
  let picked: string = $state(untrack(() => (clicked && known ? String(known.choices.indexOf(clicked)) : '')));
  let run: string = $state('');
  let reason: string = $state('');

  const held: boolean = $derived(load.holds.length > 0);
  const left: number = $derived(load.rows.quarantined - load.rows.dismissed);
  const choice: Choice | undefined = $derived(picked === '' ? undefined : question?.choices[Number(picked)]);
  const change: ChangeAnswer = $derived.by(() => {
    const options = noOptions();
    if (choice) answer(options, choice.option === 'run' ? { ...choice, value: run } : choice);
    return options.change;
  });
  const answered: boolean = $derived(question === null || choice !== undefined);
  /** An extra run or an adjustment only adds, so there is nothing to compare. */
  const previewed: boolean = $derived(
    change.merge ||
      change.replaces !== null ||
      (!choice && (load.options.change.merge || load.options.change.replaces !== null)),
  );

  async function commit(): Promise<void> {
    const [done, close] = [ondone, onclose];
    await task.run(async (job) => {
      const stored = await backend.commit(load.id, change, held ? reason : null, job);
      close();
      done(stored);
    });
    if (task.problem?.choices.length) [question, picked, task.problem] = [task.problem, '', null];
  }
</script>

<Dialog
  title={held ? 'Release this held load' : 'Confirm this load'}
  wide={previewed || question !== null}
  {task}
  {onclose}
  onsubmit={commit}
>
  <Outdated {load} />
  {#if !previewed}
    <Facts
      facts={[
        ['File', load.file.name],
        ['Period', load.period && period(load.period)],
        ...Object.entries(load.totals).map(([name, total]): [string, string] => [
          title(load.record_type, name),
          figure(total),
        ]),
      ]}
    />
  {/if}
  {#if held}
    <Notice tone="warn" icon="held">
      {#each load.holds as hold, index (index)}<p>{hold.message}</p>{/each}
      {#if left > 0}<strong>{counted(left, 'quarantined row')} will not be loaded or exported until fixed.</strong>{/if}
    </Notice>
  {/if}
  {#if question}
    <p>{question.message}</p>
    <SelectField
      label="What this file is"
      hint={choice?.example}
      options={[['', 'Choose…'], ...question.choices.map(({ label }, index) => [String(index), label] as const)]}
      bind:value={picked}
    />
    {#if choice?.option === 'run'}
      <TextField label="Name of the run" required placeholder="Such as bonus" data-first bind:value={run} />
    {/if}
  {/if}
  {#if previewed}<Changes {load} intent={{ kind: 'commit', change }} />{/if}
  {#if held}
    <TextField
      label="Reason"
      required
      placeholder="For example: the vendor will resend the other rows"
      hint="Kept in the audit trail with your name and the time."
      bind:value={reason}
    />
  {/if}
  {#if task.problem}
    <div {@attach (notice) => notice.scrollIntoView()}><ProblemNotice problem={task.problem} /></div>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button kind="primary" type="submit" disabled={!answered}>{loadText(load)}</Button>
  {/snippet}
</Dialog>
