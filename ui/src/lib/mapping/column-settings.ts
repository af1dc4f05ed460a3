/** What a person can say about how columns count, and the words for it. */

import type { CodeKind, ColumnSettings, ColumnUsage, Settings, Unit } from '../types';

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
  ['hours-and-minutes', 'Hours and minutes (8.45 is 8:45)'],
  ['cents', 'Cents'],
];

export const USAGES: Record<ColumnUsage, string> = {
  used: 'Used',
  recognised: 'Recognised',
  unexplained: 'Unexplained',
  left_out: 'Left out',
};

function noColumnSettings(): ColumnSettings {
  return { units: {}, subtract: {}, signs: {}, codes: null, left_out: {}, filter_values: {} };
}

/** The part of some settings that is about columns, ready to be changed. */
export function aboutColumns(settings: Settings): ColumnSettings {
  return (settings.columns ??= noColumnSettings());
}

/** What was previewed, with the units, subtractions and signs that have been given since. */
export function numberRules(previewed: Settings, given: Settings): ColumnSettings {
  const [before, now] = [previewed.columns ?? noColumnSettings(), given.columns];
  return {
    ...before,
    units: { ...before.units, ...now?.units },
    subtract: { ...before.subtract, ...now?.subtract },
    signs: { ...before.signs, ...now?.signs },
  };
}

export function setCode(settings: ColumnSettings, column: string, code: string, kind: CodeKind): void {
  settings.codes = { ...settings.codes, [column]: { ...settings.codes?.[column], [code]: kind } };
}

/** The engine adds the name of whoever said so. */
export function leavingOut({ columns = noColumnSettings() }: Settings, column: string): ColumnSettings {
  return { ...columns, left_out: { ...columns.left_out, [column]: '' } };
}

/** `text` before and after the separator at `at`. */
function halves(text: string, at: number): [string, string] {
  return [text.slice(0, at), text.slice(at + 1)];
}

/** Writes an answer into the settings, if it is about a column. */
export function answerAboutColumns(settings: Settings, option: string, value: string): void {
  const [field, heading] = halves(value, value.indexOf('='));
  const [subject, said] = halves(value, value.lastIndexOf('='));
  const [column, cell] = halves(subject, subject.indexOf(':'));

  if (option === 'leave_out') settings.columns = leavingOut(settings, value);
  else if (option === 'unit') aboutColumns(settings).units[subject] = said as Unit;
  else if (option === 'sign') aboutColumns(settings).signs[field] = heading;
  else if (option === 'code') setCode(aboutColumns(settings), column, cell, said as CodeKind);
  else if (option === 'subtract') {
    const { subtract } = aboutColumns(settings);
    subtract[field] = heading ? [...(subtract[field] ?? []), heading] : [];
  } else if (option === 'filter_value') {
    const { filter_values } = aboutColumns(settings);
    filter_values[column] = { ...filter_values[column], [cell]: said === 'take' };
  }
}
