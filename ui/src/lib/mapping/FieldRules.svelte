<!-- @component How one field's values are read: its value map, its allowed values, and whether a blank is zero. -->
<script lang="ts">
  import Button from '../components/Button.svelte';
  import Checkbox from '../components/Checkbox.svelte';
  import Icon from '../components/Icon.svelte';
  import Picks from '../components/Picks.svelte';
  import TextField from '../components/TextField.svelte';
  import WordList from '../components/WordList.svelte';
  import { toggled, without } from '../options';
  import type { FieldInfo, Settings } from '../types';

  interface Props {
    field: FieldInfo;
    settings: Settings;
    /** What the file has in this field, most in need of a value map first. */
    seen?: string[];
    onchange: (change: Partial<Settings>) => void;
  }
  const { field, settings, seen = [], onchange }: Props = $props();

  let written: string = $state('');
  let meant: string = $state('');
  const map: Record<string, string> = $derived(settings.value_maps[field.name] ?? {});

  const offered: string[] = $derived(
    seen.filter((value, at) => value && !(value in map) && seen.indexOf(value) === at),
  );
  let form: HTMLFormElement;
  /** The map as it was before the entry that is being typed. */
  let others: Record<string, string> | null = null;

  function setMap(map: Record<string, string>): void {
    onchange({ value_maps: { ...settings.value_maps, [field.name]: map } });
  }

  /** An entry counts from its first letter, so that it is saved whether or not Add is pressed. */
  function type(from: string, to: string): void {
    others ??= map;
    [written, meant] = [from, to];
    setMap(written.trim() ? { ...others, [written]: meant } : others);
  }

  function start(value: string): void {
    if (meant) finish();
    type(value, meant);
    form.querySelectorAll('input')[1]?.focus();
  }

  function finish(event?: Event): void {
    event?.preventDefault();
    [written, meant, others] = ['', '', null];
  }

  function remove(from: string): void {
    finish();
    setMap(without(map, from));
  }
</script>

<div class="rules">
  <form class="stack tight" onsubmit={finish} bind:this={form}>
    <div class="row bottom">
      <div class="grow">
        <TextField label="When the file says" required bind:value={() => written, (text) => type(text, meant)} />
      </div>
      <div class="grow"><TextField label="Read it as" bind:value={() => meant, (text) => type(written, text)} /></div>
      <Button type="submit" aria-label="Add value map">Add</Button>
    </div>
    <Picks label="In this file" values={offered} onpick={start} />
    {#each Object.entries(map) as [from, to] (from)}
      <p class="row">
        {from}<Icon name="arrow" size={14} /><span class="spoken">is read as</span><strong>{to || '(blank)'}</strong>
        <Button kind="quiet" icon="close" aria-label="Remove {from}" onclick={() => remove(from)} />
      </p>
    {:else}{#if offered.length === 0}<p class="muted small">For a vendor’s own spelling of a value.</p>{/if}
    {/each}
  </form>
  {#if field.kind === 'number' || field.kind === 'integer'}
    <Checkbox
      label="A blank means zero"
      hint="Otherwise a blank is a missing value."
      checked={settings.blank_is_zero?.includes(field.name) ?? false}
      onchange={(on) => onchange({ blank_is_zero: toggled(settings.blank_is_zero ?? [], field.name, on) })}
    />
  {:else if field.kind === 'string'}
    <WordList
      label="Allowed values"
      hint="With none listed, any value is allowed."
      words={settings.allowed[field.name] ?? []}
      onchange={(words) => onchange({ allowed: { ...settings.allowed, [field.name]: words } })}
    />
  {/if}
</div>

<style>
  .rules {
    display: grid;
    grid-template-columns: 3fr 2fr;
    align-items: start;
    gap: var(--space-5);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
