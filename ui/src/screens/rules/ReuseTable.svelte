<!-- @component Makes an earlier version of a reference table the one in use again. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import FormDialog from '../../lib/components/FormDialog.svelte';
  import { Query } from '../../lib/query.svelte';
  import TableWarnings from '../../lib/reference/TableWarnings.svelte';
  import type { TableVersion } from '../../lib/types';

  const { table, ondone, onclose }: { table: TableVersion; ondone: () => void; onclose: () => void } = $props();

  const preview = new Query(() => backend.previewTableVersion(table.kind, table.version));

  async function run(): Promise<void> {
    const { version } = await backend.reuseTable(table.kind, table.version);
    app.say(`Version ${table.version} is in use again, as version ${version}.`);
    ondone();
  }
</script>

<FormDialog title="Use version {table.version} again" confirm="Use it again" disabled={preview.waiting} {run} {onclose}>
  <p>A copy of it becomes the newest version, and is used from the next load on.</p>
  <TableWarnings warnings={preview.value?.warnings ?? []} />
</FormDialog>
