<!-- @component A folder, typed or chosen in the desktop's dialog. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import Button from '../../lib/components/Button.svelte';
  import TextField from '../../lib/components/TextField.svelte';

  interface Props {
    label: string;
    hint: string;
    value: string;
    readonly?: boolean;
  }
  let { label, hint, value = $bindable(), readonly = false }: Props = $props();

  async function choose(): Promise<void> {
    value = (await backend.pickFolder(label)) ?? value;
  }
</script>

<div>
  <div class="row bottom">
    <div class="grow"><TextField {label} {readonly} bind:value /></div>
    {#if !readonly}
      <Button aria-label="Choose the {label.toLowerCase()}" onclick={() => app.attempt(choose)}>Choose…</Button>
    {/if}
  </div>
  <p class="small muted">{hint}</p>
</div>

<style>
  p {
    margin-top: var(--space-1);
  }
</style>
