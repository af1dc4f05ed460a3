<!-- @component Makes a file the new version of a reference table, asking what the file leaves open. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import { backend } from '../backend';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Question from '../components/Question.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { counted, fileName } from '../format';
  import { ENCODINGS } from '../mapping/choices';
  import { answer, noOptions } from '../options';
  import { TABLES } from './tables';
  import { Task } from '../task.svelte';
  import type { Choice, IngestOptions, TableKind } from '../types';

  interface Props {
    kind: TableKind;
    file: string;
    ondone: () => void;
    onclose: () => void;
  }
  const { kind, file, ondone, onclose }: Props = $props();

  const task = new Task();
  const options: IngestOptions = $state(noOptions());
  let base: string = $state('USD');

  async function run(): Promise<void> {
    const table = await backend.importTable(
      kind,
      file,
      options.read,
      options.settings.date_order,
      kind === 'fx' ? base : null,
    );
    app.say(`Imported ${counted(table.rows, 'row')} as version ${table.version}.`);
    await app.refresh();
    ondone();
    onclose();
  }

  function choose(choice: Choice): void {
    answer(options, choice);
    void task.run(run);
  }
</script>

<Dialog title="Import {fileName(file)}" {task} {onclose} onsubmit={() => task.run(run)}>
  <p>
    It takes the place of the whole {TABLES[kind].title} table from the next load on. Earlier versions are kept. To check
    the quarantined rows of a stored load against it, replay that load.
  </p>
  {#if kind === 'fx'}<TextField
      label="Convert into"
      hint="A three-letter currency code."
      required
      bind:value={base}
    />{/if}
  <Question problem={task.problem} onanswer={choose} />
  {#if task.problem?.code === 'ERR_ENCODING'}
    <SelectField
      label="Encoding"
      value={options.read.encoding ?? ''}
      options={[['', 'Let Vouch work it out'], ...ENCODINGS]}
      onchange={(encoding) => (options.read.encoding = encoding || null)}
    />
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button kind="primary" type="submit" data-first>Import</Button>
  {/snippet}
</Dialog>
