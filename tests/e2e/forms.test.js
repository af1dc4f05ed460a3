// What is typed into a form is kept, read as it was meant, and takes the place of nothing unasked.

import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

import { By } from 'selenium-webdriver';

import { caseFile } from './harness/importing.js';
import { ingest, payroll, vouch } from './harness/payroll.js';
import { windowTest } from './harness/vouch.js';
import { until } from './harness/wait.js';

/** In Excel's XML format, which is text. */
function twoSheets() {
  const cells = (row) => row.map((text) => `<Cell><Data ss:Type="String">${text}</Data></Cell>`).join('');
  const rows = ['Order,Buyer', 'A1,Ada', 'A2,Bo'].map((row) => `<Row>${cells(row.split(','))}</Row>`).join('');
  const sheets = ['North', 'South'].map((name) => `<Worksheet ss:Name="${name}"><Table>${rows}</Table></Worksheet>`);
  const space = 'urn:schemas-microsoft-com:office:spreadsheet';
  return `<?xml version="1.0"?><Workbook xmlns="${space}" xmlns:ss="${space}">${sheets.join('')}</Workbook>`;
}

const settingsOf = async (desktop) => (await vouch(desktop, 'sources', 'show', 'Acme')).source.settings;

windowTest('edits are saved, or given up, only when the person says so', async (page, desktop) => {
  const question = page.within('dialog', 'Leave without saving?');
  await ingest(desktop, payroll(0, 'E1 2000'));
  await page.click('Sources');
  await page.click('Acme');
  await page.click('Values of Work state');
  await page.fill('When the file says', 'Lone Star');
  await page.fill('Read it as', 'TX');
  await page.click('History');
  await question.see('your changes to Acme');
  assert.deepEqual(await page.barriers(), []);
  await question.click('Save');
  await page.find('heading', 'History');
  assert.deepEqual((await settingsOf(desktop)).value_maps, { tax_jurisdiction: { 'Lone Star': 'TX' } });

  await page.click('Settings');
  await page.fill('Years to keep history', '2.5');
  await page.see('“2.5” is not a whole number');
  await page.click('Output layouts', 'tab');
  await question.click('Save');
  await page.fill('Years to keep history', '3');
  await page.click('Output layouts', 'tab');
  await question.click('Discard');
  await page.click('New layout');
  assert.equal((await vouch(desktop, 'settings')).settings.retention_years, 7);

  await page.fill('Name', 'Bank');
  await desktop.press('Escape');
  await question.click('Keep editing');
  await page.click('Save the layout');
  await page.find('button', 'Remove Bank');
});

windowTest('nothing that is saved is replaced unasked', async (page, desktop) => {
  const dialog = page.within('dialog');
  const folder = join(desktop.home, 'drop');
  mkdirSync(folder);
  await vouch(desktop, 'layouts', 'save', 'Bank', 'employee_id');
  await vouch(desktop, 'folders', 'add', folder, '--source=Acme');
  await vouch(desktop, 'expect', 'add', 'Acme', '--every=month', '--from=2125-03-16', '--by=09:00');
  await vouch(desktop, 'types', 'import', caseFile('orders.schema.json'));
  const asksFirst = async (save, ...says) => {
    await dialog.click(save);
    await dialog.see('This takes the place of what is saved', ...says);
    await dialog.click('Cancel');
  };

  await page.click(/^Automation/);
  await page.click('Watched folders', 'tab');
  await page.click('Watch a folder');
  await page.fill('Folder to watch', `${folder}/`);
  await page.fill('Source', 'Other');
  await asksFirst('Save', 'watched already, for Acme');
  await page.click('Alerts', 'tab');
  await page.click('Expect a file');
  await page.fill('Source', 'ACME');
  await asksFirst('Save', 'A source has one schedule');

  await page.click('Sources');
  await page.click('Record types', 'tab');
  await page.click('New type from a file');
  await desktop.answerDialog(desktop.write('orders.xls', twoSheets()));
  await dialog.within('group', 'Answers').click(/South/);
  await page.fill('Name of the type', 'ORDERS');
  await asksFirst('Save the type', 'version 2', 'will no longer read');

  await page.click('Settings');
  await page.click('Output layouts', 'tab');
  await page.click('New layout');
  await page.fill('Name', 'BANK');
  await dialog.click('Save the layout');
  await dialog.see('There is already a layout called Bank');
  assert.equal((await vouch(desktop, 'layouts')).layouts[0].columns.length, 1);
  await dialog.click('Replace it');
  await page.find('button', 'Remove BANK');
});

windowTest(
  'a percentage is spoken of as one, times are in this computer’s zone, and a cut name has a tooltip',
  async (page, desktop) => {
    const name = 'Payroll register of the Northern and Coastal Districts, second half of March, as finally agreed.csv';
    await vouch(desktop, 'ingest', desktop.write(name, payroll(0, 'E1 2000')), '--source=Acme');
    await desktop.resize(1024, 700);
    await page.click('Sources');
    await page.see(/\d\d:\d\d HST/);
    await page.click('Acme');
    await page.fill('Hold the load above (%)', '150');
    await page.click('Save changes');
    await page.see('from 0% to 100%, and not 150%');
    await page.fill('Hold the load above (%)', '2');
    await page.click('Save changes');
    await page.see('Saved.');
    assert.equal((await settingsOf(desktop)).max_reject_rate, '0.02');

    await page.click('History');
    await page.see(name);
    const cut = await page.driver.findElement(By.xpath(`//p[text()="${name}"]`));
    await page.driver.actions().move({ origin: cut }).perform();
    const tooltip = () => [...document.querySelectorAll(':hover')].at(-1).title;
    await until('the tooltip', async () => (await page.driver.executeScript(tooltip)) === name);
  },
  { env: { TZ: 'Pacific/Honolulu' } },
);
