/** Names a line of a load. The engine's `LineId` says how its number is made up. */

const SPLIT = 1e15;
const PARTS = 10_000;

/** A column as a spreadsheet names it: A for 0, and AA for 26. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

/** The row and column of a cell such as `D7`, with columns from zero. Null for anything else. */
export function placeOf(cell: string): { row: number; column: number } | null {
  const [, letters, digits] = /^([A-Z]+)(\d+)$/.exec(cell) ?? [];
  if (!letters) return null;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { row: Number(digits), column };
}

/** The row that a spreadsheet shows. */
export function rowOf(line: number): number {
  return line < SPLIT ? line : Math.floor((line - SPLIT) / PARTS);
}

/** What follows the word "row": `5`, or `5 (column D)` where one row gives several lines. */
export function lineName(line: number): string {
  const part = line < SPLIT ? 0 : (line - SPLIT) % PARTS;
  return part === 0 ? String(rowOf(line)) : `${rowOf(line)} (column ${columnLetters(part - 1)})`;
}

/** The same for a narrow column: `5`, or `5 D`. */
export function shortLineName(line: number): string {
  return lineName(line).replace(/\(column (\w+)\)/, '$1');
}
