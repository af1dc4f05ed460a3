// The page shows a vendor's text as text, and has no powers beyond Vouch's own commands.

import assert from 'node:assert/strict';

import { drop } from './harness/importing.js';
import { windowTest } from './harness/vouch.js';

windowTest('markup in a file is shown as it was written', async (page, desktop) => {
  await drop(page, desktop, desktop.write('marked.csv', 'employee_id,<i>name</i>\nE1,<b>Ada</b> & co\nE2,Ben\n'));
  await page.find('columnheader', '<i>name</i>');
  await page.find('cell', '<b>Ada</b> & co');
});

windowTest('the page runs no inline script, and may not use a plugin', async (page) => {
  await page.find('navigation');
  const broken = await page.driver.executeScript(
    () =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        addEventListener('ran', () => resolve('nothing'));
        const script = document.createElement('script');
        script.textContent = 'dispatchEvent(new Event("ran"))';
        document.head.append(script);
      }),
  );
  assert.match(broken, /^script-src/);

  const refusal = await page.driver.executeScript(() =>
    window.__TAURI_INTERNALS__.invoke('plugin:window|title', { label: 'main' }).catch(String),
  );
  assert.match(refusal, /not allowed/);
});
