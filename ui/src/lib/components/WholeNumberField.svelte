<!-- @component A field for a count. Text that is no whole number stays as it was typed, with a fault beneath it. -->
<script lang="ts">
  import { wholeNumber } from '../format';
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    value: number | null;
    required?: boolean;
    /** Null for a blank, and for text that is no whole number. */
    onchange: (value: number | null) => void;
  }
  const { label, value, required = false, onchange }: Props = $props();

  let typed: string | null = $state(null);
  const text: string = $derived(typed !== null && wholeNumber(typed) === value ? typed : String(value ?? ''));
  const fault: string = $derived(text.trim() && value === null ? `“${text.trim()}” is not a whole number.` : '');

  function type(next: string): void {
    typed = next;
    onchange(wholeNumber(next));
  }
</script>

<TextField
  {label}
  {required}
  {fault}
  inputmode="numeric"
  bind:value={() => text, type}
  {@attach (input: HTMLInputElement) => input.setCustomValidity(fault)}
/>
