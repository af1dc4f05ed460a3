/** The words for each way of reading a file. */

import type { DateOrder, DecimalMark, FieldInfo, FieldSource, Origin, Repeats, Settings } from '../types';

export const DATE_ORDERS: [DateOrder, string][] = [
  ['mdy', 'Month first (03/31/2025)'],
  ['dmy', 'Day first (31/03/2025)'],
];

export const DECIMAL_MARKS: [DecimalMark, string][] = [
  ['point', 'Point (1,234.56)'],
  ['comma', 'Comma (1.234,56)'],
  ['mixed', 'Either, cell by cell'],
];

export const REPEATS: [Repeats, string][] = [
  ['quarantine', 'Quarantine them'],
  ['keep', 'Keep each'],
  ['sum', 'Add them up'],
];

export const ENCODINGS: [string, string][] = [
  ['utf-8', 'Standard text (UTF-8)'],
  ['windows-1252', 'Windows text (Windows-1252)'],
  ['utf-16le', 'Excel’s Unicode text (UTF-16LE)'],
  ['utf-16be', 'Unicode text (UTF-16BE)'],
  ['macintosh', 'Old Mac text (Macintosh)'],
  ['iso-8859-15', 'Western European (ISO-8859-15)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['gbk', 'Chinese (GBK)'],
  ['euc-kr', 'Korean (EUC-KR)'],
];

export const DELIMITERS: [string, string][] = [
  [',', 'Commas'],
  [';', 'Semicolons'],
  ['\t', 'Tabs'],
  ['|', 'Vertical bars'],
];

export const QUOTES: [string, string][] = [
  ['"', 'Double quotes'],
  ["'", 'Single quotes'],
];

/** How many rules there are for reading one field's values. */
export function ruleCount(field: FieldInfo, settings: Settings): number {
  const mapped = Object.keys(settings.value_maps[field.name] ?? {}).length;
  return (
    mapped + Number(settings.blank_is_zero?.includes(field.name) ?? 0) + (settings.allowed[field.name]?.length ?? 0)
  );
}

export const ORIGINS: Record<Origin, string> = {
  detected: 'From the file',
  given: 'Chosen by you',
  saved: 'Saved for this source',
  default: 'The default',
};

export function sourceText(source: FieldSource | null): string {
  if (source?.kind === 'columns') return source.headings.join(' + ');
  if (source?.kind === 'fixed') return `“${source.value}” for the whole file`;
  return source?.kind === 'title' ? 'The period in the title' : 'Left blank';
}
