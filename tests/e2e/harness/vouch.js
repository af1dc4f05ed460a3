// The real app on a private desktop, with an empty workspace.

import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';

import { Builder } from 'selenium-webdriver';

import { Desktop } from './desktop.js';
import { Page } from './page.js';
import { PATIENCE_MS, until } from './wait.js';

export const ROOT = resolve(import.meta.dirname, '../../..');
export const APP = resolve(process.env.VOUCH_APP ?? join(ROOT, 'target/debug/vouch-app'));
export const COMMAND = join(dirname(APP), 'vouch');

/**
 * @typedef {object} Start
 * @property {string[]} [files] to open at once, as "Open with" does
 * @property {boolean} [dark] whether the desktop's theme is dark
 * @property {Record<string, string>} [env]
 */

/**
 * Opens Vouch, hands it to `use`, and closes it again whatever happens.
 * @template T
 * @param {Start} start
 * @param {(page: Page, desktop: Desktop) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withVouch({ files = [], dark = false, env = {} }, use) {
  if (!existsSync(APP)) throw new Error(`${APP} is not there. Build it with \`cargo build\`, or set VOUCH_APP.`);
  const desktop = new Desktop();
  Object.assign(desktop.env, { GTK_THEME: dark ? 'Adwaita:dark' : 'Adwaita' }, env);
  // WebKit waits for ever on a script that never answers. Ending it makes that wait fail.
  const watchdog = setTimeout(() => desktop.stop(), PATIENCE_MS * 10);
  try {
    await desktop.start();
    const page = new Page(await connect(desktop, files));
    await page.prepare();
    return await use(page, desktop);
  } finally {
    clearTimeout(watchdog);
    await desktop.stop();
  }
}

/**
 * Closes Vouch as a person does, and opens it again.
 * @param {Page} page
 * @param {Desktop} desktop
 * @param {() => void} [whileClosed]
 */
export async function restart(page, desktop, whileClosed) {
  await desktop.closeWindow();
  await until('Vouch to end', async () => !(await desktop.isOnBus('app.vouch.desktop.SingleInstance')));
  whileClosed?.();
  page.driver = await connect(desktop, []);
  await page.prepare();
}

/**
 * A test with a Vouch of its own. If it fails, it leaves a screenshot in `target/e2e`.
 * @param {string} name
 * @param {(page: Page, desktop: Desktop) => Promise<void>} body
 * @param {Start} start
 */
export function windowTest(name, body, start = {}) {
  test(name, (context) =>
    withVouch(start, async (page, desktop) => {
      try {
        await body(page, desktop);
      } catch (error) {
        const folder = join(ROOT, 'target/e2e');
        mkdirSync(folder, { recursive: true });
        await Promise.allSettled([
          page.screenshot(join(folder, `${name.replace(/\W+/g, '-')}.png`)),
          page.text().then((text) => context.diagnostic(`The window said: ${text}`)),
        ]);
        throw error;
      }
    }),
  );
}

async function connect(desktop, files) {
  const port = await freePort();
  const server = `http://127.0.0.1:${port}`;
  desktop.launch('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], { TAURI_WEBVIEW_AUTOMATION: 'true' });
  await until('WebKitWebDriver', async () => (await fetch(`${server}/status`)).ok);
  return new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities({
      browserName: 'wry',
      timeouts: { script: PATIENCE_MS },
      'webkitgtk:browserOptions': { binary: APP, args: files },
    })
    .build();
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
