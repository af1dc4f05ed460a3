// A difference stays in sight until it is handed out or written off.

import assert from 'node:assert/strict';
import { join } from 'node:path';

import { drop, exportFiles, load, nameSource, reach, review } from './harness/importing.js';
import { ingest } from './harness/payroll.js';
import { COMMAND, windowTest } from './harness/vouch.js';

const payroll = (period) => `employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction
E1,${period},2000.00,80,TX
E2,${period},2100.00,80,TX
`;

/** Load 1 is exported, and then fixed so that E2 is owed 112.00. */
async function underpay(page, desktop) {
  await drop(page, desktop, desktop.write('first.csv', payroll('2025-03-03,2025-03-16')));
  await nameSource(page, 'Acme');
  await review(page);
  await load(page);
  await exportFiles(page, desktop);
  await page.see('The file to pay from is canonical.csv');
  await desktop.run(COMMAND, 'fix', '1', '3', 'gross_pay=2212.00', '--reason', 'A missed shift');
  await page.click('Import another file');
}

windowTest('an unpaid difference is on History and the next Review until it is handed out', async (page, desktop) => {
  const [owed, dialog] = [page.within('region', 'Still owed'), page.within('dialog')];
  await underpay(page, desktop);
  await page.click('History');
  await owed.see('Acme', 'Gross pay +112.00');
  await page.within('table', 'Loads').see('Difference owed');

  await page.click('Export a period');
  await dialog.click(/^To read/, 'radio');
  await exportFiles(page, desktop);
  await dialog.see('Do not pay from this copy');
  await dialog.click('Close');
  await owed.see('+112.00');

  await drop(page, desktop, desktop.write('second.csv', payroll('2025-03-17,2025-03-30')));
  await reach(page, 'Review');
  await owed.see('Gross pay +112.00');
  await owed.click('Export the difference…');
  await dialog.within('table', 'Differences').see('E2', '2,100.00', '2,212.00');
  const out = await exportFiles(page, desktop);
  assert.deepEqual(out.rows('changes.csv', 'employee_id', 'gross_pay'), ['E2|112.00']);
  await dialog.see('The file to pay from is changes.csv');
  await dialog.click('Close');
  await page.gone('region', 'Still owed');

  await page.click('History');
  await page.within('table', 'Loads').see('Exported');
  await page.gone('region', 'Still owed');
});

windowTest('a difference is written off, and is owed again when that is taken back', async (page, desktop) => {
  const [owed, dialog] = [page.within('region', 'Still owed'), page.within('dialog')];
  await ingest(desktop, payroll('2025-03-03,2025-03-16'), '--out', join(desktop.home, 'paid'));
  await desktop.run(COMMAND, 'fix', '1', '3', 'gross_pay=2212.00', '--reason', 'A missed shift');
  const backup = join(desktop.home, 'copy.vouch');
  await desktop.run(COMMAND, 'backup', backup);
  await page.click('History');
  await owed.click('Settled elsewhere…');
  await dialog.fill('Reason', 'Paid by check');
  await dialog.click('Mark as settled');
  await page.gone('region', 'Still owed');

  await page.click('Settings');
  await page.click('Passphrase and backup', 'tab');
  await page.click('Restore a backup');
  await desktop.answerDialog(backup);
  await dialog.see('Handed out since this backup', 'Settled elsewhere: load 1', 'will have no passphrase');
  await dialog.click('Restore');
  await page.gone('dialog');

  await page.click('History');
  await page.click('Handovers', 'tab');
  await page.within('row', /Paid by check/).click('Take back…');
  await dialog.fill('Reason', 'The check was never written');
  await dialog.click('Take it back');
  await owed.see('Gross pay +112.00');
  await page.within('table', 'Handovers').see('Taken back', 'The check was never written');
});
