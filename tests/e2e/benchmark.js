// Measures how the window feels with a large payroll file.
// Usage: VOUCH_APP=target/release/vouch-app node tests/e2e/benchmark.js [FILE]
// Without FILE it makes up a million rows. It exits with 1 if a figure is over its limit.

import { join, resolve } from 'node:path';

import { load, nameSource, reach } from './harness/importing.js';
import { ROOT, withVouch } from './harness/vouch.js';
import { until } from './harness/wait.js';

async function makeFile(desktop) {
  const file = join(desktop.home, 'large.csv');
  await desktop.run('python3', join(ROOT, 'bench/make-payroll'), '1000000', file);
  return file;
}

/** Runs in the page, so that WebDriver's own delays are not counted. */
function installClock() {
  /** The time at which the page has been painted with `holds` true. */
  window.painted = (holds) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}

async function firstRows(page, desktop, file) {
  await page.driver.executeScript(() => {
    window.firstRows = window.painted(() => document.querySelector('table td'));
  });
  const released = await desktop.drop(file);
  return (await page.driver.executeScript(() => window.firstRows)) - released;
}

/** Starts checking the rows, and cancels once the check has run for `after` milliseconds. */
async function cancel(page, after) {
  await page.click('Continue');
  const took = await page.driver.executeScript(async (after) => {
    await new Promise((resolve) => setTimeout(resolve, after));
    const button = [...document.querySelectorAll('button')].find(({ textContent }) => textContent.trim() === 'Cancel');
    if (!button) return null;
    const [began, stopped] = [Date.now(), window.painted(() => !document.querySelector('[role=progressbar]'))];
    button.click();
    return (await stopped) - began;
  }, after);
  if ((await page.all('button', 'Continue')).length > 0) return took;
  await page.click('Back');
  return null;
}

/** Checks the rows, and returns the longest time for which the page could not run. */
async function longestStall(page) {
  await page.driver.executeScript(() => {
    let last = Date.now();
    window.stall = 0;
    window.ticker = setInterval(() => {
      window.stall = Math.max(window.stall, Date.now() - last);
      last = Date.now();
    }, 10);
  });
  await page.click('Continue');
  await until('Review', () => page.driver.executeScript(() => document.querySelector('[role=tablist]') !== null));
  return page.driver.executeScript(() => {
    clearInterval(window.ticker);
    return window.stall;
  });
}

/** Turns to pages all over the file, under each filter that has many. */
async function pageTurns(page) {
  const turn = (control, row) =>
    page.driver.executeScript(
      async (control, row) => {
        const first = () => document.querySelector('tbody tr').textContent;
        const before = first();
        const [began, turned] = [Date.now(), window.painted(() => first() !== before)];
        if (row) {
          control.value = row;
          for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
        } else control.click();
        return (await turned) - began;
      },
      control,
      row,
    );
  const times = [];
  await page.click('Rows', 'tab');
  for (const filter of [/^All rows/, /^Accepted/, /^Quarantined/]) {
    await page.choose('Rows to show', filter);
    for (const name of ['Next', 'Last', 'Previous', 'First', 'Last']) {
      times.push(await turn(await page.find('button', name), null));
    }
    const last = Number(/Rows [\d,]+ to ([\d,]+)/.exec(await page.text())[1].replaceAll(',', ''));
    for (const share of [0.5, 0.1, 0.9, 0.3, 0.7]) {
      times.push(await turn(await page.find('field', 'Go to row'), Math.round(last * share)));
    }
  }
  return times;
}

function report(what, times, limit) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)];
  const over = limit !== undefined && worst > limit;
  const spread = times.length === 1 ? '' : ` at worst of ${times.length}, median ${median} ms`;
  console.log(`${what}: ${worst} ms${spread}${limit ? ` (limit ${limit} ms${over ? ', OVER' : ''})` : ''}`);
  if (over) process.exitCode = 1;
}

// The private desktop has no graphics card. Imitating one takes more time than all that is measured here, so WebKit
// is told to paint directly.
const env = { WEBKIT_DISABLE_COMPOSITING_MODE: '1' };

await withVouch({ env }, async (page, desktop) => {
  const file = process.argv[2] ? resolve(process.argv[2]) : await makeFile(desktop);
  await page.find('button', 'Open a file');
  await page.driver.executeScript(installClock);
  report('First rows after the drop', [await firstRows(page, desktop, file)], 1000);

  await nameSource(page, 'Large');
  const cancels = [];
  for (let after = 100; after < 8000; after *= 2) {
    const took = await cancel(page, after);
    if (took === null) break;
    cancels.push(took);
  }
  if (cancels.length === 0) throw new Error('The check ended before it could be cancelled. Try a larger file.');
  report('Cancel', cancels, 1000);

  await reach(page, 'Columns');
  report('Longest stall while checking', [await longestStall(page)]);
  report('A page of the grid, on Review', await pageTurns(page), 100);

  await load(page);
  await page.click('Open in History');
  report('A page of the grid, in History', await pageTurns(page), 100);
});
