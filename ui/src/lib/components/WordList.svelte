<!-- @component A list of words that a person adds to and takes from. -->
<script lang="ts">
  import Button from './Button.svelte';
  import Icon from './Icon.svelte';
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    hint?: string;
    words: string[];
    onchange: (words: string[]) => void;
  }
  const { label, hint, words, onchange }: Props = $props();
  let typed: string = $state('');

  function add(): void {
    const word = typed.trim();
    typed = '';
    if (word && !words.includes(word)) onchange([...words, word]);
  }

  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    add();
  }
</script>

<div class="stack tight">
  <div class="row bottom">
    <div class="grow"><TextField {label} bind:value={typed} onkeydown={addOnEnter} onblur={add} /></div>
    <Button aria-label="Add to {label}" onclick={add}>Add</Button>
  </div>
  {#if words.length > 0}
    <ul class="row wrap">
      {#each words as word, index (index)}
        <li>
          <button type="button" aria-label="Remove {word}" onclick={() => onchange(words.toSpliced(index, 1))}>
            {word || '(blank)'}
            <Icon name="close" size={13} />
          </button>
        </li>
      {/each}
    </ul>
  {/if}
  {#if hint}<p class="muted small">{hint}</p>{/if}
</div>

<style>
  li button {
    padding: 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }
</style>
