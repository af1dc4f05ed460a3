import { expect, test } from 'vitest';
import { counted, day, dayOf, fileName, list, moment, period, size, title, wholeNumber } from './format';

test('counts agree with their noun', () => {
  expect([counted(1, 'row'), counted(1200, 'row'), counted(0, 'entry', 'entries')]).toEqual([
    '1 row',
    '1,200 rows',
    '0 entries',
  ]);
});

test('a day names its month, and other text is untouched', () => {
  expect(['2025-03-04', '03/04/2025', '2025-13-01'].map((text) => day(text))).toEqual([
    'Mar 4, 2025',
    '03/04/2025',
    '2025-13-01',
  ]);
});

test('a period gives its year once, unless it has two', () => {
  expect(period({ start: '2025-03-03', end: '2025-03-16' })).toBe('Mar 3 – Mar 16, 2025');
  expect(period({ start: '2024-12-23', end: '2025-01-05' })).toBe('Dec 23, 2024 – Jan 5, 2025');
});

test('a time always has its zone', () => {
  expect(moment('2025-03-04T01:05:09+00:00', 'UTC')).toBe('Mar 4, 2025, 01:05 UTC');
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  expect(moment('2025-03-04T01:05:09.123-03:30', null)).toBe(moment('2025-03-04T04:35:09Z', here));
  expect(dayOf('2025-03-04T01:05:09Z', 'America/Los_Angeles')).toBe('Mar 3, 2025');
  expect(moment('2025-03-04T01:05:09Z', 'America/Los_Angeles')).toBe('Mar 3, 2025, 17:05 PST');
});

test('sizes, names and lists', () => {
  expect([512, 2048, 76 * 1024 ** 2].map(size)).toEqual(['512 bytes', '2 KB', '76.0 MB']);
  expect(['C:\\pay\\march.csv', '/pay/march.csv'].map(fileName)).toEqual(['march.csv', 'march.csv']);
  expect(title(undefined, 'amount_base.USD')).toBe('Amount base (USD)');
  expect([list([]), list(['a']), list(['a', 'b', 'c'])]).toEqual(['', 'a', 'a, b and c']);
});

test('a count is read whole or not at all', () => {
  expect([' 7 ', '1,200', '0'].map(wholeNumber)).toEqual([7, 1200, 0]);
  expect(['2.5', '2,5', '-3', '3 years', '', '1e3'].map(wholeNumber)).toEqual(Array(6).fill(null));
});
