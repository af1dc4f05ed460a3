<!-- @component One field: where it comes from and why, and some of its values before and after conversion. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import Icon from '../../lib/components/Icon.svelte';
  import { shown } from '../../lib/load/values';
  import { ruleCount } from '../../lib/mapping/choices';
  import { aboutColumns, numberRules } from '../../lib/mapping/column-settings';
  import FieldRules from '../../lib/mapping/FieldRules.svelte';
  import FieldSourcePicker from '../../lib/mapping/FieldSourcePicker.svelte';
  import NumberRules from '../../lib/mapping/NumberRules.svelte';
  import { Query } from '../../lib/query.svelte';
  import type {
    ColumnAccount,
    ColumnSettings,
    FieldInfo,
    FieldMatch,
    FieldSource,
    Inspection,
    Sample,
  } from '../../lib/types';
  import { flow } from './flow.svelte';

  const { file, inspection, match }: { file: string; inspection: Inspection; match: FieldMatch } = $props();

  let opened: boolean = $state(false);

  const field: FieldInfo | undefined = $derived(inspection.record_type.fields.find(({ name }) => name === match.field));
  const source: FieldSource | null = $derived(flow.options.settings.mapping[match.field] ?? match.source);
  const matched: boolean = $derived(match.source !== null && match.source.kind !== 'unused');
  const suggested: boolean = $derived(matched && !match.applied);
  const samples: Sample[] = $derived(match.samples.filter(({ fault }) => fault === null).slice(0, 2));
  const fault: string | null | undefined = $derived(match.samples.find(({ fault }) => fault !== null)?.fault);

  /** Until the question is answered, such faults say nothing about the rows. */
  const undecided: boolean = $derived(
    inspection.question?.code === (field?.kind === 'date' ? 'ERR_AMBIGUOUS_DATE' : 'ERR_AMBIGUOUS_NUMBER'),
  );

  const rules: ColumnSettings = $derived(numberRules(inspection.settings, flow.options.settings));
  /** How its columns count, where they are not read as they stand. */
  const conversions: ColumnAccount[] = $derived(
    inspection.column_accounts.filter((account) => account.field === match.field && account.converted),
  );
  /** A suggestion is not accepted while a column may be missing from it. */
  const doubted: boolean = $derived(
    inspection.column_accounts.some(({ field, must_answer }) => must_answer && field === match.field),
  );

  const column: string | undefined = $derived(source?.kind === 'columns' ? source.headings[0] : undefined);
  const seen = new Query((job) =>
    opened && column !== undefined
      ? backend.columnValues(
          file,
          untrack(() => flow.options),
          column,
          job(),
        )
      : undefined,
  );

  function choose(source: FieldSource): void {
    flow.change(({ settings }) => (settings.mapping[match.field] = source));
  }
</script>

{#if field}
  <li class={{ needed: !matched && match.required, suggested }}>
    <div class="name">
      <strong>{match.title}</strong>
      <p class="small">
        {#if suggested}
          <span class="info"><Icon name="question" size={14} /> Suggested</span>
        {:else if matched}
          <span class="good"><Icon name="check" size={14} /> Matched</span>
        {:else if match.required}
          <span class="warn"><Icon name="warn" size={14} /> Required</span>
        {:else}
          <span class="muted">Optional</span>
        {/if}
      </p>
    </div>
    <FieldSourcePicker
      {field}
      {source}
      columns={inspection.columns}
      hasTitle={inspection.title_period !== null}
      expectsValue={field.period}
      onchange={choose}
    />
    <div>
      <ul class="samples" aria-label="Examples of {match.title}">
        {#each samples as sample, index (index)}
          {const after = $derived(shown(field, sample.after))}
          <li>
            {#if sample.before !== after && sample.before !== ''}
              <span class="muted">{sample.before}</span>
              <span class="muted"><Icon name="arrow" size={13} /></span><span class="spoken">becomes</span>
              {after || '(blank)'}
            {:else}
              {after || '(blank)'}
            {/if}
          </li>
        {/each}
      </ul>
      {#if fault && !undecided}<p class="bad small"><Icon name="bad" size={14} /> {fault}</p>{/if}
      {#if match.reason}<p class="muted small">{match.reason}</p>{/if}
      {#each conversions as { column, detail } (column)}<p class="muted small">{column}: {detail}</p>{/each}
      {#if suggested && doubted}<p class="warn small">First say what the unread figures below are.</p>{/if}
    </div>
    <div class="action">
      {#if suggested}
        <Button
          small
          disabled={doubted}
          aria-label="Accept for {match.title}"
          onclick={() => match.source && choose(match.source)}
        >
          Accept
        </Button>
      {:else if matched && source?.kind === 'columns'}
        {const count = $derived(ruleCount(field, flow.settings))}
        <Button
          small
          kind="quiet"
          aria-label="Values of {match.title}"
          aria-expanded={opened}
          onclick={() => (opened = !opened)}
        >
          Values{count > 0 ? ` (${count})` : ''}
          <Icon name={opened ? 'up' : 'down'} size={14} />
        </Button>
      {/if}
    </div>
    {#if opened}
      <div class="rules">
        <FieldRules
          {field}
          settings={flow.settings}
          seen={[
            ...match.samples.filter(({ fault }) => fault).map(({ before }) => before),
            ...(seen.value ?? []).slice(0, 50).map(([value]) => value),
          ]}
          onchange={(change) => flow.changeSettings(change)}
        />
        {#if field.kind === 'number' && source?.kind === 'columns'}
          <NumberRules
            {field}
            headings={source.headings}
            columns={inspection.columns}
            settings={rules}
            onchange={(edit) => flow.change(({ settings }) => edit(aboutColumns(settings)))}
          />
        {/if}
      </div>
    {/if}
  </li>
{/if}

<style>
  li:has(> .name) {
    display: grid;
    grid-template-columns: minmax(112px, 2fr) minmax(276px, 5fr) minmax(0, 6fr) 88px;
    align-items: start;
    gap: var(--space-2) var(--space-3);
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4);
    border-top: 1px solid var(--line);
  }
  .needed {
    background: color-mix(in srgb, var(--warn-soft) 60%, transparent);
  }
  .suggested {
    background: color-mix(in srgb, var(--info-soft) 60%, transparent);
  }
  .info {
    color: var(--info);
  }
  .samples {
    display: flex;
    flex-wrap: wrap;
    gap: 2px var(--space-1);
    font-size: var(--text-small);

    overflow-wrap: anywhere;
  }
  .samples li {
    padding: 0 6px;
    border: 1px solid var(--line);
    border-radius: 4px;
    background: var(--surface);
  }
  .action {
    display: flex;
    justify-content: flex-end;
    padding-top: 3px;
  }
  .rules {
    grid-column: 1 / -1;
  }
</style>
