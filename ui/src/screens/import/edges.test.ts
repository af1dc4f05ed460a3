import { expect, test } from 'vitest';
import { added, middleAfter, moved } from './edges';

test('an edge stops short of its neighbours and of the page', () => {
  expect(moved([10, 20, 30], 1, 24.4, 100)).toEqual([10, 24, 30]);
  expect(moved([10, 20, 30], 1, 99, 100)).toEqual([10, 29, 30]);
  expect(moved([10, 20, 30], 0, -5, 100)).toEqual([1, 20, 30]);
});

test('a new edge takes its place in order, once', () => {
  expect(added([10, 100], middleAfter([10, 100], 0, 200))).toEqual([10, 55, 100]);
  expect(added([10, 100], 9.8)).toEqual([10, 100]);
});
