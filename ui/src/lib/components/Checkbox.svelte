<!-- @component A labelled checkbox. -->
<script lang="ts">
  interface Props {
    label: string;
    checked: boolean;
    hint?: string;
    /** The label is read aloud but not shown. */
    bare?: boolean;
    disabled?: boolean;
    onchange?: (checked: boolean) => void;
  }
  let { label, checked = $bindable(), hint, bare = false, disabled = false, onchange }: Props = $props();
  const id = $props.id();
</script>

<div class="checkbox">
  <input
    {id}
    type="checkbox"
    {disabled}
    aria-describedby={hint ? `${id}-hint` : null}
    bind:checked
    onchange={(event) => onchange?.(event.currentTarget.checked)}
  />
  <div class={{ spoken: bare }}>
    <label for={id}>{label}</label>
    {#if hint}<p id="{id}-hint" class="small muted">{hint}</p>{/if}
  </div>
</div>

<style>
  .checkbox {
    display: flex;
    gap: var(--space-2);
  }
  input {
    margin-top: 2px;
  }
</style>
