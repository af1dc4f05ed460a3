import { expect, test } from 'vitest';
import { suggestSourceName } from './source-name';

test.each([
  ['/in/Sample Bakery 2026-09-13.csv', 'Sample Bakery'],
  ['C:\\in\\harbor_march_v2.xlsx', 'Harbor'],
  ['/in/Marché Noël.csv', 'Marché Noël'],
  ['/in/20250316.csv', 'New source'],
])('%s suggests %s', (path, name) => {
  expect(suggestSourceName(path, [])).toBe(name);
});

test('a saved source is never offered as a new one', () => {
  expect(suggestSourceName('harbor.csv', ['HARBOR', 'Harbor 2'])).toBe('Harbor 3');
});
