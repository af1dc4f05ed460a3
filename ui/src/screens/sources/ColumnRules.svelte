<!-- @component What a source remembers about its columns and codes. A rule that is forgotten is asked about again. -->
<script lang="ts">
  import Button from '../../lib/components/Button.svelte';
  import Card from '../../lib/components/Card.svelte';
  import { aboutColumns, CODE_KINDS } from '../../lib/mapping/column-settings';
  import { without } from '../../lib/options';
  import type { ColumnSettings, Settings } from '../../lib/types';

  const { settings, onchange }: { settings: Settings; onchange: (change: Partial<Settings>) => void } = $props();

  interface Rule {
    text: string;
    /** The settings without it. */
    forgotten: Partial<Settings>;
  }

  const rules: Rule[] = $derived.by(() => {
    const saved = aboutColumns({ ...settings });
    const rule = (text: string, change: Partial<ColumnSettings>): Rule => ({
      text,
      forgotten: { columns: { ...saved, ...change } },
    });
    const except = settings.except ?? {};
    return [
      ...Object.entries(except).map(([column, values]) => ({
        text: `Rows where ${column} is ${values.join(' or ')} are set aside`,
        forgotten: { except: without(except, column) },
      })),
      ...Object.entries(saved.units).map(([column, unit]) =>
        rule(`${column} ${unit === 'plain' ? 'is not converted' : `counts ${unit}`}`, {
          units: without(saved.units, column),
        }),
      ),
      ...Object.entries(saved.subtract)
        .filter(([, columns]) => columns.length > 0)
        .map(([field, columns]) =>
          rule(`Subtracted: ${columns.join(', ')}`, { subtract: without(saved.subtract, field) }),
        ),
      ...Object.entries(saved.signs)
        .filter(([, column]) => column !== '')
        .map(([field, column]) => rule(`${column} gives the sign`, { signs: without(saved.signs, field) })),
      ...Object.entries(saved.codes ?? {}).flatMap(([column, codes]) =>
        Object.entries(codes).map(([code, kind]) =>
          rule(`${code} under ${column}: ${new Map(CODE_KINDS).get(kind) ?? kind}`, {
            codes: { ...saved.codes, [column]: without(codes, code) },
          }),
        ),
      ),
      ...Object.entries(saved.left_out).map(([column, by]) =>
        rule(`${column} was left out by ${by}`, { left_out: without(saved.left_out, column) }),
      ),
    ];
  });
</script>

{#if rules.length > 0}
  <Card title="Columns and codes" hint="Forget one, and Vouch asks again where it matters.">
    <ul>
      {#each rules as { text, forgotten }, index (index)}
        <li class="row">
          <span class="grow">{text}</span>
          <Button small kind="quiet" aria-label="Forget: {text}" onclick={() => onchange(forgotten)}>Forget</Button>
        </li>
      {/each}
    </ul>
  </Card>
{/if}
