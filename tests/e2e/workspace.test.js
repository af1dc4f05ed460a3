// The workspace outlives the window, and is shared with the command.

import assert from 'node:assert/strict';
import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';

import { caseFile, drop, nameSource, review } from './harness/importing.js';
import { COMMAND, restart, windowTest } from './harness/vouch.js';

windowTest('a load made by the command appears in the open window', async (page, desktop) => {
  await page.click('History');
  await page.see('No loads yet');
  await desktop.run(COMMAND, 'ingest', caseFile('clean.csv'), '--source', 'Scripted');
  await page.within('table', 'Loads').see('Scripted', '18,250.75');
});

windowTest('closing the window on Review stores nothing', async (page, desktop) => {
  await drop(page, desktop, caseFile('clean.csv'));
  await nameSource(page, 'Acme');
  await review(page);
  await restart(page, desktop);
  await page.click('History');
  await page.see('No loads yet');
  await page.click('Audit trail', 'tab');
  await page.click('Verify');
  await page.see('Everything is intact', '0 originals');
});

windowTest('a passphrase set in Settings is asked for at the next start', async (page, desktop) => {
  await desktop.run(COMMAND, 'ingest', caseFile('clean.csv'), '--source', 'Acme');
  await page.click('Settings');
  await page.click('Passphrase and backup', 'tab');
  await page.click('Set a passphrase');
  await page.fill('New passphrase', 'plum kettle harbour');
  await page.fill('Type it again', 'plum kettle harbour');
  await page.click('Encrypt the workspace');
  await page.see('The workspace is encrypted');

  await restart(page, desktop);
  await page.fill('Passphrase', 'plum kettle');
  await page.click('Unlock');
  await page.see('not the right passphrase');
  assert.deepEqual(await page.barriers(), []);
  await page.fill('Passphrase', 'plum kettle harbour');
  await page.click('Unlock');
  await page.click('History');
  await page.within('table', 'Loads').see('Acme', '18,250.75');
});

windowTest('a damaged workspace says so, and a backup puts it right', async (page, desktop) => {
  const backup = join(desktop.home, 'kept.backup');
  await desktop.run(COMMAND, 'ingest', caseFile('clean.csv'), '--source', 'Acme');
  await desktop.run(COMMAND, 'backup', backup);
  await restart(page, desktop, () => {
    const workspace = join(desktop.home, '.local/share/vouch/workspace');
    for (const file of ['vouch.db-wal', 'vouch.db-shm']) rmSync(join(workspace, file), { force: true });
    truncateSync(join(workspace, 'vouch.db'), 100);
  });
  await page.find('heading', 'Vouch cannot open its workspace');
  assert.deepEqual(await page.barriers(), []);

  await page.click('Restore a backup');
  await desktop.answerDialog(backup);
  await page.within('dialog').click('Restore');
  await page.click('History');
  await page.within('table', 'Loads').see('Acme', '18,250.75');
});
