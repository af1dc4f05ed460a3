/** What can be done to rows, in the admin's words. */

import type { FixAction } from '../types';

type Option = [FixAction['kind'], string, string];

export function fixActions(rows: number, negative: boolean): Option[] {
  const them = rows === 1 ? 'it' : 'them';
  const options: Option[] = [
    ['set', `Correct ${them}`, 'Enter the right value.'],
    ['dismiss', `Dismiss ${them}`, `Leave ${them} out on purpose.`],
  ];
  if (negative) options.push(['adjustment', 'Accept as an adjustment', 'Stands beside the pay that it corrects.']);
  return options;
}
