<!-- @component A labelled list of choices, each a value and its text. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    value: Value;
    options: readonly (readonly [Value, string])[];
    hint?: string;
    /** The label is read aloud but not shown. */
    bare?: boolean;
    disabled?: boolean;
    onchange?: (value: Value) => void;
  }
  let { label, value = $bindable(), options, hint, bare = false, disabled = false, onchange }: Props = $props();
  const id = $props.id();

  function choose(chosen: Value): void {
    if (onchange) onchange(chosen);
    else value = chosen;
  }
</script>

<div>
  <label class={{ spoken: bare }} for={id}>{label}</label>
  <select {id} {disabled} aria-describedby={hint ? `${id}-hint` : null} bind:value={() => value, choose}>
    {#each options as [option, text] (option)}<option value={option}>{text}</option>{/each}
  </select>
  {#if hint}<p id="{id}-hint" class="small muted">{hint}</p>{/if}
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    min-width: 0;
  }
  label {
    font-weight: 500;
  }
</style>
