// From a vendor's file to the exported files, as an admin does it each pay period.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';

import { caseFile, drop, exportFiles, load, nameSource, reach, review } from './harness/importing.js';
import { ROOT, windowTest } from './harness/vouch.js';

const PAY = ['employee_id', 'pay_period_start', 'pay_period_end', 'gross_pay', 'hours_worked', 'tax_jurisdiction'];

/** Windows-1252 with semicolons, and a heading for gross pay that nobody could guess. */
function vendorFile(period, heading = 'Col Q') {
  const lines = [
    `Employee ID;Employee Name;Pay Period Start;Pay Period End;${heading};Hours Worked;Tax Jurisdiction`,
    `00412;José Núñez;${period};2450,50;80,00;CA`,
    `00977;Zoë Lindqvist;${period};1980,00;72,50;TX`,
    `01203;Renée Côté;${period};12120,25;80,00;NY`,
    `01450;Jürgen Müller;${period};1700,00;37,75;WA`,
  ];
  return Buffer.from(lines.map((line) => `${line}\r\n`).join(''), 'latin1');
}

windowTest('a dropped file is mapped, loaded and exported, and the next opens on Review', async (page, desktop) => {
  const first = vendorFile('2025-03-03;2025-03-16');
  await drop(page, desktop, desktop.write('März 1.csv', first));
  await page.find('button', 'Windows text');
  await page.find('button', 'Semicolons');
  await page.find('columnheader', 'Col Q');
  await page.find('cell', 'José Núñez');

  await nameSource(page, 'Acme');
  await page.see('Still to settle: Gross pay');
  await page.choose('Column for Gross pay', 'Col Q');
  await page.within('list', 'Examples of Gross pay').see('2,450.50');
  await review(page);
  await page.within('group', 'Accepted').see('4 rows', '18,250.75', '270.25');
  await load(page);

  const out = await exportFiles(page, desktop);
  assert.deepEqual(out.files, ['canonical.csv', 'quarantine.csv', 'report.html', 'report.json']);
  assert.deepEqual(out.rows('canonical.csv', ...PAY, 'employee_name', 'row_index'), [
    '00412|2025-03-03|2025-03-16|2450.50|80.00|CA|José Núñez|2',
    '00977|2025-03-03|2025-03-16|1980.00|72.50|TX|Zoë Lindqvist|3',
    '01203|2025-03-03|2025-03-16|12120.25|80.00|NY|Renée Côté|4',
    '01450|2025-03-03|2025-03-16|1700.00|37.75|WA|Jürgen Müller|5',
  ]);
  assert.deepEqual(out.rows('quarantine.csv'), []);
  for (const report of ['report.html', 'report.json']) {
    for (const fact of [createHash('sha256').update(first).digest('hex'), 'windows-1252', 'Col Q']) {
      assert.ok(out.text(report).includes(fact), `${report} lacks ${fact}`);
    }
  }

  await desktop.drop(desktop.write('März 2.csv', vendorFile('2025-03-17;2025-03-30')));
  await reach(page, 'Review');
  await page.find('button', 'Load 4 pay lines into Acme');
  await load(page);
  const next = await exportFiles(page, desktop);
  assert.equal(next.rows('canonical.csv', ...PAY)[0], '00412|2025-03-17|2025-03-30|2450.50|80.00|CA');

  await desktop.drop(desktop.write('April.csv', vendorFile('2025-03-31;2025-04-13', 'Col R')));
  await page.find('columnheader', 'Col R');
  await page.click('Continue');
  await page.see('Col Q is gone and Col R is new. Same thing?');
  await page.click('Yes, same thing');
  await review(page);
  await page.within('group', 'Accepted').see('4 rows', '18,250.75');
});

/** The period is only in the title, the hours are split, and there is no id or state. */
async function mapJournal(page, desktop, first, second) {
  await drop(page, desktop, first);
  await page.find('button', 'Headings on row 8');
  await nameSource(page, 'Harbor');
  await page.choose('Column for Employee ID', 'First Name');
  await page.click('Join another column to Employee ID');
  await page.choose('Column 2 for Employee ID', 'Last Name');
  await page.choose('Column for Work state', 'One value for the whole file…');
  await page.fill('Value for Work state', 'CA');
  await page.within('list', 'Examples of Work state').see('CA');
  await page.click(/^Accept \d+ suggestions?$/);
  await review(page);
  await page.see('Agrees with the vendor’s totals');
  await load(page);
  assert.deepEqual((await exportFiles(page, desktop)).rows('canonical.csv', ...PAY, 'row_index'), [
    'Ada Quill|2025-03-03|2025-03-16|2093.75|82.50|CA|9',
    'Ben Total|2025-03-03|2025-03-16|1408.00|64.00|CA|10',
  ]);

  await desktop.drop(second);
  await load(page);
  assert.deepEqual((await exportFiles(page, desktop)).rows('canonical.csv', ...PAY), [
    'Ada Quill|2025-03-17|2025-03-30|2093.75|82.50|CA',
    'Ben Total|2025-03-17|2025-03-30|1410.00|64.00|CA',
  ]);
}

windowTest('a journal is mapped by clicks, and the next needs only Load and Export', (page, desktop) =>
  mapJournal(page, desktop, caseFile('journal-1.csv'), caseFile('journal-2.csv')),
);

windowTest('a workbook is mapped by clicks, and the next needs only Load and Export', (page, desktop) =>
  mapJournal(page, desktop, ...[1, 2].map((n) => join(ROOT, `fixtures/window/journal-${n}.xlsx`))),
);

windowTest('an ambiguous date is asked about, and the answer is used', async (page, desktop) => {
  await drop(page, desktop, caseFile('either-date.csv'));
  await nameSource(page, 'Either');
  await page.within('group', 'Answers').click(/^Day/);
  await review(page);
  await load(page);
  const out = await exportFiles(page, desktop);
  assert.deepEqual(out.rows('canonical.csv', 'pay_period_start', 'pay_period_end'), ['2025-04-03|2025-10-03']);
});
