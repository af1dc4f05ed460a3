import { expect, test } from 'vitest';
import { figure, shares, shift, signed, subtract } from './decimal';

test.each([
  ['1408', '1,408.00'],
  ['82.5000', '82.50'],
  ['7.3333', '7.3333'],
  ['-1234567.5', '−1,234,567.50'],
  ['-0.00', '0.00'],
  ['90071992547409931.01', '90,071,992,547,409,931.01'],
  ['n/a', 'n/a'],
  ['', ''],
])('%s is shown as %s', (text, shown) => {
  expect(figure(text)).toBe(shown);
});

test('a change shows its direction', () => {
  expect([signed('12'), signed('-0.5'), signed('0.00'), signed('3', 0)]).toEqual(['+12.00', '−0.50', '0.00', '+3']);
});

test('subtraction is exact', () => {
  expect(subtract('0.3', '0.1')).toBe('0.2');
  expect(subtract('1', '1.05')).toBe('-0.05');
  expect(subtract('-2.5', '-10')).toBe('7.5');
  expect(subtract('90071992547409931.01', '0.02')).toBe('90071992547409930.99');
});

test('a fraction becomes a percentage and back', () => {
  expect(['0.02', '0.005', '1', '0.1', '0'].map((text) => shift(text, 2))).toEqual(['2', '0.5', '100', '10', '0']);
  expect(['2', '.5', '100', 'two'].map((text) => shift(text, -2))).toEqual(['0.02', '0.005', '1', 'two']);
});

test('bars are shares of the largest, and never negative', () => {
  expect(shares(['50', '200.00', '-3', '0'])).toEqual([0.25, 1, 0, 0]);
  expect(shares(['0'])).toEqual([0]);
});
