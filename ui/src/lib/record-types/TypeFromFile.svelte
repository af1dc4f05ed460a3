<!-- @component Reads a file's columns for a new record type, asking what the file leaves open, and shows the form. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { backend } from '../backend';
  import Dialog from '../components/Dialog.svelte';
  import Question from '../components/Question.svelte';
  import SelectField from '../components/SelectField.svelte';
  import { fileName } from '../format';
  import { ENCODINGS } from '../mapping/choices';
  import { answer, noOptions } from '../options';
  import { Task } from '../task.svelte';
  import type { IngestOptions, ReadOptions, TypeDraft, TypeInfo } from '../types';
  import TypeForm from './TypeForm.svelte';

  interface Props {
    file: string;
    read?: ReadOptions;
    onsaved: (type: TypeInfo) => void;
    onclose: () => void;
  }
  const { file, read, onsaved, onclose }: Props = $props();

  const task = new Task();
  const options: IngestOptions = $state(noOptions());
  Object.assign(
    options.read,
    untrack(() => read),
  );
  let draft: TypeDraft | null = $state.raw(null);

  function readColumns(change?: () => void): void {
    change?.();
    void task.run(async () => (draft = await backend.draftType(file, options.read)));
  }

  onMount(readColumns);
</script>

{#if draft}
  <TypeForm start={draft} {onsaved} {onclose} />
{:else if task.problem}
  <Dialog title="New record type from {fileName(file)}" {onclose}>
    <Question problem={task.problem} onanswer={(choice) => readColumns(() => answer(options, choice))} />
    {#if task.problem.code === 'ERR_ENCODING'}
      <SelectField
        label="Encoding"
        value={options.read.encoding ?? ''}
        options={[['', 'Let Vouch work it out'], ...ENCODINGS]}
        onchange={(encoding) => readColumns(() => (options.read.encoding = encoding || null))}
      />
    {/if}
  </Dialog>
{/if}
