/** What a person can say about how columns count, and the words for it. */

import type { CodeKind, ColumnSettings, ColumnUsage, Unit } from '../types';

export const CODE_KINDS: [CodeKind, string][] = [
  ['work', 'Time worked'],
  ['leave', 'Paid leave'],
  ['other-pay', 'Other earnings, such as a bonus'],
  ['not-pay', 'Not earnings: tax, deduction, unpaid'],
];

export const UNITS: [Unit, string][] = [
  ['plain', 'As they stand'],
  ['minutes', 'Minutes'],
  ['seconds', 'Seconds'],
  ['milliseconds', 'Milliseconds'],
  ['cents', 'Cents'],
];

export const USAGES: Record<ColumnUsage, string> = {
  used: 'Used',
  recognised: 'Recognised',
  unexplained: 'Unexplained',
  left_out: 'Left out',
};

export function noColumnSettings(): ColumnSettings {
  return { units: {}, subtract: {}, signs: {}, codes: null, left_out: {}, filter_values: {} };
}

export function setCode(settings: ColumnSettings, column: string, code: string, kind: CodeKind): void {
  settings.codes = { ...settings.codes, [column]: { ...settings.codes?.[column], [code]: kind } };
}

/** The engine adds the name of whoever said so. */
export function leavingOut(settings: ColumnSettings, column: string): ColumnSettings {
  return { ...settings, left_out: { ...settings.left_out, [column]: '' } };
}

/**
 * Writes an answer into the settings, if it is about a column. `columns` are the file's, since a heading may itself
 * have a colon in it.
 */
export function answerAboutColumns(settings: ColumnSettings, option: string, value: string, columns: string[]): void {
  const [field = '', ...rest] = value.split('=');
  const heading = rest.join('=');
  const last = value.lastIndexOf('=');
  const [subject, said] = [value.slice(0, last), value.slice(last + 1)];
  const named = columns.filter((name) => subject.startsWith(`${name}:`)).toSorted((a, b) => b.length - a.length);
  const column = named[0] ?? subject.slice(0, subject.indexOf(':'));
  const cell = subject.slice(column.length + 1);

  if (option === 'leave_out') Object.assign(settings, leavingOut(settings, value));
  else if (option === 'unit') settings.units[subject] = said as Unit;
  else if (option === 'sign') settings.signs[field] = heading;
  else if (option === 'subtract') settings.subtract[field] = heading ? [...(settings.subtract[field] ?? []), heading] : [];
  else if (option === 'code') setCode(settings, column, cell, said as CodeKind);
  else if (option === 'filter_value') {
    settings.filter_values[column] = { ...settings.filter_values[column], [cell]: said === 'take' };
  }
}
