<!-- @component A bar for each recent period, from zero, ending with this one. -->
<script lang="ts">
  import { figure, shares } from '../decimal';
  import { day, period } from '../format';
  import type { Period } from '../types';

  const { bars }: { bars: [Period, string][] } = $props();

  const heights: number[] = $derived(shares(bars.map(([, value]) => value)));
  /** Every label while they fit, else every few, counted back from this period. */
  const every: number = $derived(Math.ceil(bars.length / 5));
</script>

<ol>
  {#each bars as [span, value], index (index)}
    {const text = $derived(`${period(span)}: ${figure(value)}`)}
    <li title={text}>
      <span class="spoken">{text}</span>
      <span class="room">
        <span class="bar" style:height="{(heights[index] ?? 0) * 100}%">
          {#if bars.length <= 3 || index === bars.length - 1}<span class="amount small figure" aria-hidden="true">
              {figure(value)}
            </span>{/if}
        </span>
      </span>
      <span class="label muted small nowrap" aria-hidden="true">
        {(bars.length - 1 - index) % every === 0 ? day(span.end, false) : ''}
      </span>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: flex;
    justify-content: center;
    padding-inline: var(--space-5);
  }
  li {
    flex: 1;
    min-width: 0;
    max-width: 88px;
  }
  .room {
    display: flex;
    align-items: flex-end;
    height: 112px;
    padding: var(--space-5) 18% 0;
    border-bottom: 1px solid var(--line-strong);
  }
  .amount {
    position: absolute;
    bottom: 100%;
    left: 50%;
    translate: -50%;
  }
  .bar {
    position: relative;
    flex: 1;
    border-radius: 3px 3px 0 0;
    background: color-mix(in srgb, var(--accent) 35%, var(--surface));
  }
  li:last-child .bar {
    background: var(--accent);
  }
  .label {
    display: flex;
    justify-content: center;
    padding-top: var(--space-1);
  }
  li:last-child .label {
    color: var(--text);
    font-weight: 600;
  }
</style>
