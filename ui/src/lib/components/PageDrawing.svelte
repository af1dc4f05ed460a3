<!-- @component A page of a PDF or a printed report, drawn from its words. Whatever is put inside lies over it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { PagePicture, PageText } from '../types';

  interface Props {
    picture: PagePicture;
    /** The texts to pick out. */
    marked?: (text: PageText) => boolean;
    children?: Snippet;
  }
  const { picture, marked = () => false, children }: Props = $props();

  /** The room left around the words, in points. */
  const MARGIN = 12;
  /** Pixels to a point: below the least small print cannot be read, and above the most a narrow page looks huge. */
  const [LEAST_ZOOM, MOST_ZOOM] = [1.05, 1.6];

  const baselines = $derived(picture.texts.map(({ baseline }) => baseline));
  const top = $derived(Math.max(0, baselines.reduce((a, b) => Math.min(a, b), picture.height) - 2 * MARGIN));
  const bottom = $derived(baselines.reduce((a, b) => Math.max(a, b), top) + MARGIN);
</script>

<!-- The page is white in either theme, as paper is. -->
<div class="paper" style:min-width="{picture.width * LEAST_ZOOM}px" style:max-width="{picture.width * MOST_ZOOM}px">
  <svg viewBox="0 {top} {picture.width} {bottom - top}" role="img" aria-label="Page {picture.number}">
    {#each picture.rules as rule, index (index)}
      <line x1={rule.left} y1={rule.top} x2={rule.right} y2={rule.bottom} />
    {/each}
    {#each picture.texts as text, index (index)}
      {const { left, right, baseline, size } = $derived(text)}
      {#if marked(text)}
        <rect x={left - 2} y={baseline - size} width={right - left + 4} height={size * 1.35} rx="2" />
      {/if}
      <text
        class={{ typed: picture.edge_unit > 1, marked: marked(text) }}
        data-row={text.row}
        x={left}
        y={baseline}
        font-size={size}
        textLength={right - left}
        lengthAdjust="spacingAndGlyphs"
      >
        {text.text}
      </text>
    {/each}
  </svg>
  {@render children?.()}
</div>

<style>
  .paper {
    position: relative;
    margin-inline: auto;
    background: #fff;
    outline: 1px solid var(--line);
  }
  svg {
    display: block;
    width: 100%;
  }
  line {
    stroke: #aab2ad;
    stroke-width: 0.5;
  }
  text {
    fill: #18211e;
    font-family: Helvetica, Arial, 'Liberation Sans', sans-serif;
    text-rendering: geometricPrecision;
  }
  .typed {
    font-family: var(--mono);
  }
  rect {
    fill: #ffe58a;
    stroke: #7d4e00;
    stroke-width: 0.75;
  }
</style>
