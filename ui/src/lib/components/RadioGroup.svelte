<!-- @component One choice among a few, each a value, its text and perhaps what it would mean. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    value: Value;
    options: readonly (readonly [Value, string, string?])[];
    inline?: boolean;
  }
  let { label, value = $bindable(), options, inline = false }: Props = $props();
  const id = $props.id();
</script>

<fieldset>
  <legend>{label}</legend>
  <div class={inline ? 'row wrap' : 'stack tight'}>
    {#each options as [option, text, meaning] (option)}
      <label class={{ chosen: option === value }}>
        <input type="radio" name={id} value={option} bind:group={value} />
        <span>
          {text}
          {#if meaning}<span class="meaning muted small">{meaning}</span>{/if}
        </span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  label {
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    cursor: pointer;
  }
  .chosen {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  input {
    margin-top: 2px;
  }
  .meaning {
    display: block;
  }
</style>
