/** An unpaid difference in a few words. */

import { app } from '../app.svelte';
import { isZero, signed } from '../decimal';
import { counted, list, title } from '../format';
import type { UnpaidDifference } from '../types';

/** Such as "Gross pay +112.00 in 1 pay line". */
export function differenceText({ record_type, changes }: UnpaidDifference): string {
  const type = app.type(record_type);
  const amounts = Object.entries(changes.differences)
    .filter(([, amount]) => !isZero(amount))
    .map(([name, amount]) => `${title(type, name)} ${signed(amount)}`);
  const lines = counted(changes.inserted + changes.updated + changes.retired, type?.singular ?? 'record', type?.plural);
  return amounts.length > 0 ? `${list(amounts)} in ${lines}` : `No change in the totals, but ${lines} changed`;
}
