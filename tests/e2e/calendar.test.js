// Files that date each row, or have several rows for a person. All people and figures are made up.

import assert from 'node:assert/strict';

import { drop, exportFiles, load, nameSource, reach, review } from './harness/importing.js';
import { windowTest } from './harness/vouch.js';

const DAYS = ['employee_id', 'pay_period_start', 'work_date', 'hours_worked'];

/** @param {string[]} lines */
const text = (...lines) => lines.map((line) => `${line}\r\n`).join('');

windowTest(
  'the pay calendar is asked for once, and a later file of other days opens on Review',
  async (page, desktop) => {
    const headings = 'Employee ID,Date,Project,Hours,Work State';
    const first = ['101,2025-03-07,Roof,5,TX', '101,2025-03-07,Yard,3,TX', '101,2025-03-10,Roof,7.5,TX'];
    await drop(page, desktop, desktop.write('clock 1.csv', text(headings, ...first)));
    await nameSource(page, 'Clock');
    await page.choose('How often people are paid', 'Every week');
    await page.fill('First day of any one period', '2025-03-03');
    await page.within('list', 'Examples of periods').see('Mar 3 – Mar 9, 2025', 'Mar 10 – Mar 16, 2025');
    await review(page);
    await load(page);
    const out = await exportFiles(page, desktop);
    assert.deepEqual(out.rows('canonical.csv', ...DAYS), [
      '101|2025-03-03|2025-03-07|8.00',
      '101|2025-03-10|2025-03-10|7.50',
    ]);

    await desktop.drop(desktop.write('clock 2.csv', text(headings, '101,2025-03-11,Roof,6,TX')));
    await reach(page, 'Review');
    await load(page);
    const next = await exportFiles(page, desktop);
    assert.deepEqual(next.rows('canonical.csv', ...DAYS), ['101|2025-03-10|2025-03-11|6.00']);
  },
);

windowTest('paydays give periods, a person’s jobs add up, and a damaged SSN is left out', async (page, desktop) => {
  const file = text(
    'Employee ID,Check Date,Job,SSN,Gross Pay,Hours Worked,Work State',
    '101,2025-03-14,Cook,1.23E+08,800.00,40,TX',
    '101,2025-03-14,Prep,1.23E+08,400.00,20,TX',
    '102,2025-03-14,Cook,2.34E+08,900.00,45,TX',
  );
  await drop(page, desktop, desktop.write('register.csv', file));
  await nameSource(page, 'Diner');
  await page.choose('How often people are paid', 'Twice a month (1st and 16th)');
  await page.within('list', 'Examples of periods').see('Feb 16 – Feb 28, 2025');
  await page.choose('What a payday pays', 'The period that it falls in');
  await page.within('list', 'Examples of periods').see('Mar 1 – Mar 15, 2025');
  await page.click('Add up each person’s lines');
  await review(page);
  await page.click('Leave out SSN');
  await page.within('group', 'Accepted').see('3 rows', '2,100.00');
  await load(page);
  const out = await exportFiles(page, desktop);
  assert.deepEqual(out.rows('canonical.csv', 'employee_id', 'pay_period_end', 'gross_pay'), [
    '101|2025-03-15|1200.00',
    '102|2025-03-15|900.00',
  ]);
});
