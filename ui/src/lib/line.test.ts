import { expect, test } from 'vitest';

import { lineName, shortLineName } from './line';

test('a line is named by its row, and by its column where the row gives several', () => {
  const lines = [7, 1_000_000_000_050_000, 1_000_000_000_050_004, 1_000_000_000_050_027];
  expect(lines.map(lineName)).toEqual(['7', '5', '5 (column D)', '5 (column AA)']);
  expect(lines.map(shortLineName)).toEqual(['7', '5', '5 D', '5 AA']);
});
