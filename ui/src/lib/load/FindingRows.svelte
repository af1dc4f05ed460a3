<!-- @component The rows behind a finding, in this load and in the one that it was compared with. -->
<script lang="ts">
  import { backend } from '../backend';
  import Card from '../components/Card.svelte';
  import Dialog from '../components/Dialog.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { Query } from '../query.svelte';
  import type { Finding, Load } from '../types';
  import RowGrid from './RowGrid.svelte';

  interface Props {
    load: Load;
    finding: Finding;
    onchange: (load: Load) => void;
    onclose: () => void;
  }
  const { load, finding, onchange, onclose }: Props = $props();

  const other = new Query(() => (finding.other_load === null ? undefined : backend.load(finding.other_load)));

  function fixed(changed: Load): void {
    onchange(changed);
    onclose();
  }
</script>

<Dialog wide title={finding.subject} hint={finding.message} {onclose}>
  {#if finding.rows.length > 0}
    <Card flush title="This file" hint={load.status === 'undone' ? undefined : 'Click a cell to correct it.'}>
      <RowGrid {load} filter={{ kind: 'rows', rows: finding.rows }} onchange={fixed} />
    </Card>
  {/if}
  <ProblemNotice problem={other.problem} />
  {#if other.value && finding.other_rows.length > 0}
    <Card flush title="Load {other.value.id}" hint="{other.value.source} · {other.value.file.name}">
      <RowGrid load={other.value} filter={{ kind: 'rows', rows: finding.other_rows }} />
    </Card>
  {/if}
</Dialog>
