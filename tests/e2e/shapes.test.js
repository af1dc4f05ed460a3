// Files that are not plain tables, from drop to export by clicks. Every name and figure is made up.

import assert from 'node:assert/strict';

import { caseFile, drop, exportFiles, load, nameSource, reach, review } from './harness/importing.js';
import { windowTest } from './harness/vouch.js';

const PAY = ['employee_id', 'gross_pay', 'hours_worked'];
const DAYS = ['employee_id', 'work_date', 'hours_worked'];
const ACCEPT = /^Accept \d+ suggestions?$/;

const text = (...lines) => lines.map((line) => `${line}\r\n`).join('');

/** Gives fields, by title, one value for the whole file. */
async function fix(page, values) {
  for (const [field, value] of Object.entries(values)) {
    await page.choose(`Column for ${field}`, 'One value for the whole file…');
    await page.fill(`Value for ${field}`, value);
  }
}

async function payWeekly(page) {
  await page.choose('How often people are paid', 'Every week');
  await page.fill('First day of any one period', '2025-03-03');
  await page.find('list', 'Examples of periods');
}

async function loadAndExport(page, desktop, columns) {
  await reach(page, 'Review');
  await load(page);
  return (await exportFiles(page, desktop)).rows('canonical.csv', ...columns);
}

/** Opens the trace of a row of the load that was just made. */
async function trace(page, row) {
  await page.click('Open in History');
  await page.click(/^Rows/, 'tab');
  await page.click(row);
  return page.within('dialog', /^Row /);
}

windowTest('group rows are proposed, filled down and checked as totals', async (page, desktop) => {
  await drop(page, desktop, caseFile('group-rows.csv'));
  await page.within('group', 'Group rows').see('Kitchen');
  assert.deepEqual(await page.barriers(), []);
  await nameSource(page, 'Diner');
  await fix(page, {
    'Period start': '2025-03-03',
    'Period end': '2025-03-16',
    'Work state': 'TX',
  });
  await page.click(ACCEPT);
  await review(page);
  await page.within('group', 'Accepted').see('3 rows', '4,200.00', '210.00');
  await page.see('Agrees with the vendor’s totals');
  assert.deepEqual(await loadAndExport(page, desktop, PAY), [
    'Ada Quill|1600.00|80.00',
    'Bo Tern|1400.00|70.00',
    'Cy Marsh|1200.00|60.00',
  ]);
});

windowTest('a file without headings keeps its first row', async (page, desktop) => {
  await drop(page, desktop, caseFile('no-headings.csv'));
  await page.find('group', 'No headings');
  await nameSource(page, 'Bare');
  await page.click(ACCEPT);
  await review(page);
  await page.within('group', 'Accepted').see('4 rows', '8,250.75', '270.25');
  assert.equal((await loadAndExport(page, desktop, PAY))[0], '00412|2450.50|80.00');
});

windowTest('a year’s earnings by name load from their total column', async (page, desktop) => {
  const report = text(
    'NAME,DEPARTMENT_NAME,TITLE,REGULAR,RETRO,OVERTIME,TOTAL GROSS,POSTAL',
    '"Quill,Ada",Parks,Ranger,"61,200.50",300.00,"4,000.25","65,500.75",02120',
    '"Tern,Bo",Library,Clerk,"40,000.00",,,"40,000.00",02122',
  );
  await drop(page, desktop, desktop.write('earnings.csv', report));
  await nameSource(page, 'City');
  await fix(page, {
    'Period start': '2025-01-01',
    'Period end': '2025-12-31',
    'Hours worked': '0',
    'Work state': 'MA',
  });
  await page.click(ACCEPT);
  await review(page);
  assert.deepEqual(await loadAndExport(page, desktop, PAY), ['Quill,Ada|65500.75|0.00', 'Tern,Bo|40000.00|0.00']);
});

windowTest('punches are paired, and the next export needs only Load and Export', async (page, desktop) => {
  const punches = (day) =>
    text(
      'Badge,Timestamp,Status',
      `101,2025-03-${day} 08:00:00,Check In`,
      `102,2025-03-${day} 08:30:00,Check In`,
      `102,2025-03-${day} 15:00:00,Check Out`,
      `101,2025-03-${day} 16:15:00,Check Out`,
    );
  await drop(page, desktop, desktop.write('punches 1.csv', punches('04')));
  await page.find('group', 'One punch on each row');
  await nameSource(page, 'Door');
  await payWeekly(page);
  await fix(page, { 'Work state': 'TX' });
  await page.click(ACCEPT);
  await review(page);
  assert.deepEqual(await loadAndExport(page, desktop, DAYS), ['101|2025-03-04|8.25', '102|2025-03-04|6.50']);

  await desktop.drop(desktop.write('punches 2.csv', punches('11')));
  assert.deepEqual(await loadAndExport(page, desktop, DAYS), ['101|2025-03-11|8.25', '102|2025-03-11|6.50']);
  await (await trace(page, /^Row\s*2\b/)).see('Cell B2', 'Cell B5');
});

windowTest('each day of a wide timesheet is a line that traces to its cell', async (page, desktop) => {
  const week = (monday) =>
    text(
      `Employee ID,Name,${[0, 1, 2].map((day) => `3/${monday + day}/2025`)},Total`,
      '101,Ada Quill,8,,7.5,15.5',
      '102,Bo Tern,,4,,4',
    );
  await drop(page, desktop, desktop.write('week 1.csv', week(17)));
  await page.find('group', 'A column for each day');
  await nameSource(page, 'Site');
  await payWeekly(page);
  await fix(page, { 'Work state': 'TX' });
  await review(page);
  await page.see('Agrees with the vendor’s totals');
  assert.equal((await loadAndExport(page, desktop, DAYS)).length, 3);

  await desktop.drop(desktop.write('week 2.csv', week(24)));
  assert.deepEqual(await loadAndExport(page, desktop, DAYS), [
    '101|2025-03-24|8.00',
    '101|2025-03-26|7.50',
    '102|2025-03-25|4.00',
  ]);
  await (await trace(page, /^Row\s*2 E\b/)).see('Row 2 (column E) of load 2', 'Cell E2', 'Cell E1');
});

windowTest('a proposed shape can be removed, and another chosen', async (page, desktop) => {
  const file = text('Employee ID,Name,Regular,Overtime', '101,Ada Quill,800.00,60.00', '102,Bo Tern,700.00,');
  await drop(page, desktop, desktop.write('codes.csv', file));
  await page.click(/^Not one record on each row/);
  await page.within('group', 'Shapes').click(/^A column for each earning code/);
  const step = page.within('group', 'A column for each earning code');
  await page.find('cell', 'Overtime');
  await step.click('Remove');
  await page.gone('group', 'A column for each earning code');
  await page.find('columnheader', 'Overtime');
});

windowTest('a row is set aside by hand, and made a record again', async (page, desktop) => {
  await drop(page, desktop, caseFile('clean.csv'));
  await nameSource(page, 'Acme');
  await review(page);
  await page.click(/^Rows/, 'tab');
  await page.click(/^Row\s*5\b/);
  await page.click(/^It is no record/, 'radio');
  await page.fill('Reason', 'a note from the vendor');
  await page.click('Set the row aside');
  await page.within('group', 'Accepted').see('3 rows');
  await page.choose('Rows to show', 'Set aside (1)');
  await page.click(/^Row\s*5\b/);
  await page.fill('Reason', 'it is a person after all');
  await page.click('Make it a record');
  await page.within('group', 'Accepted').see('4 rows');
});
