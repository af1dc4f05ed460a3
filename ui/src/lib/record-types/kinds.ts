/** The words for what a field holds. */

import type { FieldKind } from '../types';

export const KINDS: [FieldKind, string][] = [
  ['string', 'Text'],
  ['number', 'Number'],
  ['integer', 'Whole number'],
  ['date', 'Date'],
  ['boolean', 'Yes or no'],
];
