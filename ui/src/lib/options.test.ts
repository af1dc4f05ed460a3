import { expect, test } from 'vitest';
import { answer, noOptions } from './options';

test('a heading may itself hold an equals sign', () => {
  const options = noOptions();
  answer(options, { option: 'map', value: 'gross_pay=Pay = rate x hours' });
  expect(options.settings.mapping).toEqual({ gross_pay: { kind: 'columns', headings: ['Pay = rate x hours'] } });
});

test('no heading leaves the field unused', () => {
  const options = noOptions();
  answer(options, { option: 'map', value: 'department=' });
  expect(options.settings.mapping).toEqual({ department: { kind: 'unused' } });
});

test('each answer sets its own option and keeps the earlier ones', () => {
  const options = noOptions();
  answer(options, { option: 'sheet', value: 'March' });
  answer(options, { option: 'date_order', value: 'dmy' });
  answer(options, { option: 'replaces', value: '3' });
  expect([options.read.sheet, options.settings.date_order]).toEqual(['March', 'dmy']);
  expect(options.change).toEqual({ merge: false, replaces: '3', run: null, adjustment: false });
});
