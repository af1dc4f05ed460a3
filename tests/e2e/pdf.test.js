// A PDF register from drop to export. `bench/make-register 2 FILE --period N` made the files, and everyone in them up.

import assert from 'node:assert/strict';
import { join } from 'node:path';

import { Key, Origin } from 'selenium-webdriver';

import { drop, exportFiles, load, nameSource, reach, review } from './harness/importing.js';
import { ROOT, windowTest } from './harness/vouch.js';
import { until } from './harness/wait.js';

const register = (number) => join(ROOT, `fixtures/window/register-${number}.pdf`);
const PAY = ['employee_id', 'employee_name', 'pay_period_start', 'gross_pay', 'hours_worked', 'tax_jurisdiction'];

/** Where each line between the columns stands. */
const edges = (page) =>
  page.driver.executeScript(() =>
    [...document.querySelectorAll('[role=slider]')].map((line) => Number(line.getAttribute('aria-valuenow'))),
  );

windowTest('a PDF register is loaded and traced to its page, and the next opens on Review', async (page, desktop) => {
  await drop(page, desktop, register(1));
  await page.find('button', 'PDF');
  await page.find('cell', '2700.94');
  await until('the page', async () => (await edges(page)).length > 0);
  assert.deepEqual(await page.barriers(), []);

  await nameSource(page, 'Joinery');
  await page.click(/^Accept \d+ suggestions?$/);
  await review(page);
  await page.within('group', 'Accepted').see('12 rows', '29,151.77');
  await page.see('Agrees with the vendor’s totals');
  await load(page);
  const first = (await exportFiles(page, desktop)).rows('canonical.csv', ...PAY);
  assert.equal(first[1], '1002|Marsh, Bo|2025-03-03|1927.88|71.50|CO');

  await drop(page, desktop, register(2));
  await reach(page, 'Review');
  await page.within('group', 'Accepted').see('12 rows', '29,471.09');
  await load(page);
  assert.equal((await exportFiles(page, desktop)).rows('canonical.csv', ...PAY).length, 12);

  await page.click('Open in History');
  await page.click(/^Rows/, 'tab');
  await page.click(/^Row\s*6\b/);
  await page.see('On page 1');
  await page.within('group', 'Values to find').click('Employee name');
  const marked = () => [...document.querySelectorAll('svg .marked')].map((text) => text.textContent).join('|');
  await until('the name alone', async () => (await page.driver.executeScript(marked)) === 'Quill, Ada');
  await page.within('group', 'Values to find').click('Gross pay');
  await until('the gross alone', async () => (await page.driver.executeScript(marked)) === '2,322.00');
  assert.deepEqual(await page.barriers(), []);
});

windowTest("the lines between a page's columns are moved by mouse and by keyboard", async (page, desktop) => {
  await drop(page, desktop, register(1));
  const found = await until('the page', async () => ((await edges(page)).length > 0 ? edges(page) : null));
  const line = await page.driver.findElement({ css: '[role=slider][aria-label="Line 2"]' });
  await line.sendKeys(Key.ARROW_RIGHT, Key.ARROW_RIGHT);
  await until('a line to move', async () => (await edges(page))[1] === found[1] + 2);
  await page.driver.actions().move({ origin: line }).press().move({ origin: Origin.POINTER, x: 9 }).release().perform();
  await until('a line to be dragged', async () => (await edges(page))[1] > found[1] + 5);

  await page.click('Remove line');
  await page.find('button', `${found.length} columns`);
  await page.click('Reset lines');
  await page.find('button', `${found.length + 1} columns`);
  assert.deepEqual(await edges(page), found);
});
