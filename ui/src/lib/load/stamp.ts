/** Who did something, when and why, in the workspace's time zone. */

import { app } from '../app.svelte';
import { dayOf, moment } from '../format';
import type { Stamp } from '../types';

export function when(at: string): string {
  return moment(at, app.preferences?.time_zone);
}

export function whichDay(at: string): string {
  return dayOf(at, app.preferences?.time_zone);
}

export function stamped({ at, by, reason }: Stamp): string {
  return `${when(at)}, by ${by}${reason ? `: “${reason}”` : ''}`;
}
