<!-- @component The saved output layouts. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import Empty from '../../lib/components/Empty.svelte';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import Table from '../../lib/components/Table.svelte';
  import { Query } from '../../lib/query.svelte';
  import type { Layout } from '../../lib/types';
  import LayoutForm from './LayoutForm.svelte';

  const layouts = new Query(() => backend.layouts());
  let editing: Layout | 'new' | null = $state.raw(null);
  let removing: string | null = $state(null);
</script>

<ProblemNotice problem={layouts.problem} />
{#if layouts.value?.length === 0}
  <Card>
    <Empty
      icon="table"
      title="No output layouts yet"
      text="A layout writes a further file with just the columns, headings and date format that your next system wants."
    >
      <Button kind="primary" icon="add" onclick={() => (editing = 'new')}>New layout</Button>
    </Empty>
  </Card>
{:else if layouts.value}
  <Card flush title="Output layouts" hint="Tick one under Export options to write it with a load.">
    {#snippet actions()}<Button small icon="add" onclick={() => (editing = 'new')}>New layout</Button>{/snippet}
    <Table label="Output layouts">
      <thead>
        <tr><th>Layout</th><th>Record type</th><th>Columns</th><th><span class="spoken">Actions</span></th></tr>
      </thead>
      <tbody>
        {#each layouts.value as layout (layout.name)}
          <tr>
            <th scope="row">
              <button type="button" class="link" onclick={() => (editing = layout)}>{layout.name}</button>
            </th>
            <td>{app.type(layout.record_type)?.title ?? layout.record_type}</td>
            <td>{layout.columns.map(({ heading }) => heading).join(', ')}</td>
            <td class="figure">
              <Button small kind="quiet" aria-label="Remove {layout.name}" onclick={() => (removing = layout.name)}>
                Remove
              </Button>
            </td>
          </tr>
        {/each}
      </tbody>
    </Table>
  </Card>
{/if}

{#if editing}
  <LayoutForm
    saved={editing === 'new' ? null : editing}
    taken={(layouts.value ?? []).map(({ name }) => name)}
    onclose={() => (editing = null)}
  />
{/if}
{#if removing !== null}
  {const name = $derived(removing)}
  <FormDialog
    danger
    title="Remove {name}"
    confirm="Remove the layout"
    run={() => backend.removeLayout(name)}
    onclose={() => (removing = null)}
  >
    <p>Files already written with it are not affected.</p>
  </FormDialog>
{/if}
