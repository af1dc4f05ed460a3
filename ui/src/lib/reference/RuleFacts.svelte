<!-- @component A wage rule, and why it applies. -->
<script lang="ts">
  import { figure } from '../decimal';
  import { day } from '../format';
  import type { RuleInfo } from '../types';
  import Facts from '../components/Facts.svelte';

  const { rule }: { rule: RuleInfo } = $props();
</script>

<p><strong>${figure(rule.minimum_wage)} an hour.</strong> {rule.why}</p>
<Facts
  facts={[
    ['Rule', `${rule.rule_id} (${rule.level}, ${[rule.locality, rule.state].filter(Boolean).join(', ')})`],
    [
      'In force',
      `From ${day(rule.effective_start)}${rule.effective_end ? `, replaced on ${day(rule.effective_end)}` : ''}`,
    ],
    ['Verified through', rule.verified_through && day(rule.verified_through)],
  ]}
/>
