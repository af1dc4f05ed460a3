<!-- @component Keeps or adds up the repeated rows of a load that is stored already. -->
<script lang="ts">
  import { app } from '../app.svelte';
  import { backend, type Job } from '../backend';
  import ReasonDialog from '../components/ReasonDialog.svelte';
  import { counted } from '../format';
  import type { Load } from '../types';
  import PaidWarning from './PaidWarning.svelte';
  import { outcomeText } from './values';

  interface Props {
    load: Load;
    repeats: 'keep' | 'sum';
    rows: number;
    onchange: (load: Load) => void;
    onclose: () => void;
  }
  const { load, repeats, rows, onchange, onclose }: Props = $props();

  async function run(reason: string, merge: boolean, job: Job): Promise<void> {
    const outcome = await backend.settleRepeats(load.id, repeats, reason, merge, job);
    app.say(outcomeText(outcome));
    onchange(outcome.load);
  }
</script>

<ReasonDialog
  title="{repeats === 'keep' ? 'Keep each of' : 'Add up'} {counted(rows, 'repeated row')}"
  confirm={repeats === 'keep' ? 'Keep each' : 'Add them up'}
  example="two separate checks"
  {run}
  {onclose}
>
  <PaidWarning warning={load.paid_warning} />
  <p>All of them will count. If one is only a copy of another, cancel and dismiss that row.</p>
</ReasonDialog>
