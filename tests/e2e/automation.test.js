// The Automation screen, with the window itself doing the watching.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

import { withPostgres } from './harness/postgres.js';
import { ROOT, windowTest } from './harness/vouch.js';
import { until } from './harness/wait.js';

/** Sets up a watched folder, and returns how to put a file in it and to count the exports. */
async function watchFolder(page, desktop) {
  const [drop, out] = [join(desktop.home, 'drop'), join(desktop.home, 'out')];
  [drop, out].forEach((folder) => mkdirSync(folder));
  await page.click(/^Automation/);
  await page.click('Set up a folder');
  await page.click('Watch a folder');
  await page.fill('Folder to watch', drop);
  await page.fill('Source', 'Acme');
  await page.fill('Output folder', join(drop, 'out'));
  await page.click('Save');
  await page.see('The output folder must be outside the watched folder');
  assert.deepEqual(await page.barriers(), []);
  await page.fill('Output folder', out);
  await page.click('Save');
  await page.within('group', 'Acme').see('Watching');
  return {
    deliver: (name) => copyFileSync(join(ROOT, 'fixtures/cases/files', name), join(drop, name)),
    exported: () => readdirSync(out, { recursive: true }).filter((file) => file.endsWith('canonical.csv')).length,
  };
}

windowTest('watched files load by themselves, and the others wait in the inbox', async (page, desktop) => {
  const { deliver, exported } = await watchFolder(page, desktop);
  ['clean.csv', 'either-date.csv', 'cut-short.csv', 'empty.csv'].forEach(deliver);
  await page.click(/^Inbox/, 'tab');
  await page.within('group', 'empty.csv').see('Refused');
  await page.within('group', 'cut-short.csv').see('Held');
  await page.within('group', 'either-date.csv').see('Question');
  await until('the export of clean.csv', () => exported() === 1);
  assert.deepEqual(await page.barriers(), []);

  await page.within('group', 'empty.csv').click('Try again');
  await page.see('empty.csv still needs you');
  await page.within('group', 'empty.csv').click('Dismiss');
  await page.within('dialog').click('Dismiss');
  await page.gone('dialog');
  await page.gone('group', 'empty.csv');

  await page.within('group', 'either-date.csv').click('Answer');
  await page.click('Continue');
  await page.within('group', 'Answers').click(/^Month/);
  await page.gone('group', 'Answers');
  await page.click('Continue');
  await page.click(/^Load/);
  await until('the export of the answered file', () => exported() === 2);
  await page.click(/^Automation/);
  await page.find('group', 'cut-short.csv');
  await page.gone('group', 'either-date.csv');
  await page.within('group', 'cut-short.csv').click('Review');
  await page.find('heading', /Load \d|cut-short/);
});

windowTest('a channel can be tested, and hears of a refused file', async (page, desktop) => {
  const shown = desktop.launch('/usr/bin/python3', [join(import.meta.dirname, 'harness/notifications.py')]);
  await shown.firstLine();
  const posted = [];
  const webhook = createServer(async (request, response) => {
    posted.push(await json(request));
    response.writeHead(posted.length === 2 ? 200 : 404).end();
  });
  await once(webhook.listen(0, '127.0.0.1').unref(), 'listening');

  const { deliver } = await watchFolder(page, desktop);
  await page.click(/^Alerts/, 'tab');
  await page.click('Add a channel');
  await page.click('Save');
  await page.within('group', 'This computer').click('Test');
  await until('the test notification', () => shown.output.includes('This is a test'));

  await page.click('Add a channel');
  await page.choose('Send alerts to', 'Webhook');
  await page.fill('Webhook address', `http://127.0.0.1:${webhook.address().port}/hush`);
  await page.click('Save');
  for (const outcome of ['it answered 404', 'The test alert was delivered']) {
    await page.within('group', 'Webhook').click('Test');
    await page.within('group', 'Webhook').see(outcome);
  }
  assert.doesNotMatch(await page.text(), /hush/);

  await page.click('Expect a file');
  await page.fill('Source', 'Acme');
  await page.fill('First due on', '2125-03-16');
  await page.click('Save');
  await page.see('Every Friday by 09:00');
  assert.deepEqual(await page.barriers(), []);

  deliver('empty.csv');
  await until('the notification', () => shown.output.includes('empty.csv from Acme'));
  await until('the webhook', () => posted.at(-1).code === 'ERR_EMPTY_FILE');
  await page.within('group', 'Webhook').see('The last alert was not delivered');
  assert.doesNotMatch(await page.within('group', 'Webhook').text(), /The test alert was delivered/);
});

windowTest('the Publish button fills a real database', (page, desktop) =>
  withPostgres(async (url, sql) => {
    const { deliver, exported } = await watchFolder(page, desktop);
    deliver('clean.csv');
    await until('the load', exported);
    await page.click(/^PostgreSQL/, 'tab');
    await page.click('Set up a database');
    await page.fill('Database address', url);
    await page.click('Save');
    await page.click('Test');
    await page.see('The database answers');
    await page.click('Publish now');
    await page.see('payroll_records 4 4 0');
    assert.equal(sql('SELECT sum(gross_pay), max(employee_name) FROM payroll_records'), '18250.75|****');
    assert.deepEqual(await page.barriers(), []);
  }),
);
