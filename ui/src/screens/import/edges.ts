/** Changes to the edges between a printed page's columns. Edges are whole numbers, rising from left to right. */

/** With one edge moved as near to `to` as its neighbours allow. */
export function moved(edges: number[], index: number, to: number, width: number): number[] {
  const [least, most] = [(edges[index - 1] ?? 0) + 1, (edges[index + 1] ?? width) - 1];
  return edges.map((edge, at) => (at === index ? Math.max(least, Math.min(most, Math.round(to))) : edge));
}

export function added(edges: number[], at: number): number[] {
  return [...new Set([...edges, Math.round(at)])].sort((left, right) => left - right);
}

/** The middle of the column after the edge at `index`, or with null of the first column. */
export function middleAfter(edges: number[], index: number | null, width: number): number {
  const next = index === null ? 0 : index + 1;
  return Math.round(((edges[next - 1] ?? 0) + (edges[next] ?? width)) / 2);
}
