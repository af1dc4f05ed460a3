<!-- @component The workspace's preferences, and this computer's appearance. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import ProblemNotice from '../../lib/components/ProblemNotice.svelte';
  import RadioGroup from '../../lib/components/RadioGroup.svelte';
  import SelectField from '../../lib/components/SelectField.svelte';
  import TextField from '../../lib/components/TextField.svelte';
  import WholeNumberField from '../../lib/components/WholeNumberField.svelte';
  import { Query } from '../../lib/query.svelte';
  import { Task } from '../../lib/task.svelte';
  import { theme } from '../../lib/theme.svelte';
  import type { Preferences } from '../../lib/types';
  import { unsaved } from '../../lib/unsaved.svelte';

  const { saved }: { saved: Preferences } = $props();

  const task = new Task();
  const usualFolder = new Query(() => backend.defaultExportFolder());
  let edits: Partial<Preferences> = $state({});
  const preferences: Preferences = $derived({ ...saved, ...edits });
  const edited: boolean = $derived(Object.keys(edits).length > 0);

  const zones: string[] = $derived.by(() => {
    const known = Intl.supportedValuesOf('timeZone');
    return saved.time_zone && !known.includes(saved.time_zone) ? [saved.time_zone, ...known] : known;
  });

  let form: HTMLFormElement;
  unsaved.guard({ what: () => 'your changes to the settings', pending: () => edited, save });

  async function save(event?: Event): Promise<boolean> {
    event?.preventDefault();
    if (!form.reportValidity()) return false;
    return task.run(async () => {
      await backend.setPreferences(preferences);
      await app.refresh();
      edits = {};
      app.say('Settings saved.');
    });
  }

  function pickFolder(): void {
    void app.attempt(async () => {
      const folder = await backend.pickFolder('Export into');
      if (folder !== null) edits.export_folder = folder;
    });
  }
</script>

<form onsubmit={save} bind:this={form}>
  <Card>
    <section>
      <div>
        <h2>Sharp changes in pay</h2>
        <p class="muted small">Review flags a person whose pay moves by more than both of these.</p>
      </div>
      <TextField
        label="Change in percent"
        inputmode="decimal"
        required
        bind:value={() => preferences.pay_change_percent, (text) => (edits.pay_change_percent = text)}
      />
      <TextField
        label="Change in dollars"
        inputmode="decimal"
        required
        bind:value={() => preferences.pay_change_amount, (text) => (edits.pay_change_amount = text)}
      />
    </section>
    <section>
      <div>
        <h2>Audit</h2>
        <p class="muted small">Reports say how long to keep the history. Vouch itself deletes none of it.</p>
      </div>
      <SelectField
        label="Time zone"
        value={preferences.time_zone ?? ''}
        options={[
          ['', `This computer’s (${Intl.DateTimeFormat().resolvedOptions().timeZone})`],
          ...zones.map((zone) => [zone, zone.replaceAll('_', ' ')] as const),
        ]}
        onchange={(zone) => (edits.time_zone = zone || null)}
      />
      <WholeNumberField
        label="Years to keep history"
        required
        value={preferences.retention_years || null}
        onchange={(years) => (edits.retention_years = years ?? 0)}
      />
    </section>
    <section>
      <div>
        <h2>Exports</h2>
        <p class="muted small">Each export gets a new folder inside this one.</p>
      </div>
      <div class="both row bottom">
        <div class="grow">
          <TextField label="Export folder" readonly value={preferences.export_folder ?? usualFolder.value ?? ''} />
        </div>
        <Button icon="folder" onclick={pickFolder}>Choose</Button>
      </div>
    </section>
    <ProblemNotice problem={task.problem} />
    <div class="row">
      <p class="grow muted small">
        {edited
          ? 'You have changes that are not saved.'
          : 'The share of faulty rows that holds a load is set for each source, in Sources.'}
      </p>
      <Button kind="primary" type="submit" disabled={!edited || task.running}>Save settings</Button>
    </div>
  </Card>
</form>
<Card>
  <RadioGroup
    inline
    label="Appearance"
    options={[
      ['system', 'Same as the computer'],
      ['light', 'Light'],
      ['dark', 'Dark'],
    ]}
    bind:value={theme.choice}
  />
</Card>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 5fr) repeat(2, minmax(0, 4fr));
    gap: var(--space-4);
    padding-bottom: var(--space-4);
    border-bottom: 1px solid var(--line);
  }
  .both {
    grid-column: span 2;
  }
</style>
