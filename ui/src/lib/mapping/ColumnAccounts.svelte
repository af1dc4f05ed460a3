<!-- @component Where each number column went, with those that nothing explains first. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Badge from '../components/Badge.svelte';
  import Table from '../components/Table.svelte';
  import { figure } from '../decimal';
  import type { ColumnAccount } from '../types';
  import { USAGES } from './column-settings';

  interface Props {
    accounts: ColumnAccount[];
    /** What can be done about an unexplained column. */
    answers?: Snippet<[ColumnAccount]>;
  }
  const { accounts, answers }: Props = $props();

  const TONES = { used: 'good', unexplained: 'warn', recognised: undefined, left_out: undefined } as const;
  const isOpen = ({ usage }: ColumnAccount): boolean => usage === 'unexplained';
  const sorted: ColumnAccount[] = $derived(accounts.toSorted((a, b) => Number(isOpen(b)) - Number(isOpen(a))));
</script>

<Table label="Number columns">
  <thead>
    <tr><th>Column</th><th>What became of it</th><th>Why</th><th><span class="spoken">Answers</span></th></tr>
  </thead>
  <tbody>
    {#each sorted as account (account.column)}
      <tr>
        <th scope="row">{account.column}</th>
        <td><Badge tone={TONES[account.usage]}>{USAGES[account.usage]}</Badge></td>
        <td class="muted">
          {account.detail}
          {#if account.total !== null}It adds up to {figure(account.total)}.{/if}
        </td>
        <td>
          {#if isOpen(account)}<div class="answers">{@render answers?.(account)}</div>{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</Table>

<style>
  .answers {
    display: flex;
    justify-content: flex-end;
    gap: var(--space-2);
  }
</style>
