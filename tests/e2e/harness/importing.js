// The steps of an import that many tests share, and reading what it exported.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { parse } from 'csv-parse/sync';

import { ROOT } from './vouch.js';
import { until } from './wait.js';

/** @typedef {import('./page.js').Page} Page */
/** @typedef {import('./desktop.js').Desktop} Desktop */

/** The Load button, whatever it counts and names. */
export const LOAD = /^Load .+ into /;

/** @param {string} name a file of the acceptance cases */
export const caseFile = (name) => join(ROOT, 'fixtures/cases/files', name);

/**
 * Waits until the Import screen is on a step and has stopped working.
 * @param {Page} page
 * @param {'File' | 'Columns' | 'Review' | 'Done'} step
 */
export async function reach(page, step) {
  const current = () => document.querySelector('[aria-current=step]')?.textContent ?? '';
  await until(`the ${step} step`, async () => (await page.driver.executeScript(current)).includes(step));
  await page.gone('progressbar');
}

/**
 * Drops a file once the window is listening.
 * @param {Page} page
 * @param {Desktop} desktop
 * @param {...string} files
 */
export async function drop(page, desktop, ...files) {
  await page.find('navigation');
  await desktop.drop(...files);
}

/**
 * From File to Columns, under a new source's name.
 * @param {Page} page
 * @param {string} source
 */
export async function nameSource(page, source) {
  await page.fill('Source name', source);
  await page.click('Continue');
  await reach(page, 'Columns');
}

/**
 * From Columns to Review.
 * @param {Page} page
 */
export async function review(page) {
  await page.click('Continue');
  await reach(page, 'Review');
}

/**
 * From Review to Done.
 * @param {Page} page
 */
export async function load(page) {
  await page.click(LOAD);
  await reach(page, 'Done');
}

/**
 * Exports with one click.
 * @param {Page} page
 * @param {Desktop} desktop
 */
export async function exportFiles(page, desktop) {
  await page.click('Export');
  return exported(page, desktop);
}

/**
 * The folder that the window says it has exported to.
 * @param {Page} page
 * @param {Desktop} desktop
 */
export async function exported(page, desktop) {
  const parent = join(desktop.home, 'Documents/Vouch');
  const folder = await until('the export', async () => {
    const text = await page.text();
    const named = readdirSync(parent).filter((name) => text.includes(`Exported to ${name} `));
    return named.length > 0 && join(parent, named.sort().at(-1));
  });
  const text = (file) => readFileSync(join(folder, file), 'utf8');
  return {
    files: readdirSync(folder).sort(),
    text,
    /** Some columns of a CSV file, with each row's values joined by `|`. */
    rows: (file, ...columns) =>
      parse(text(file), { bom: true, columns: true }).map((row) => columns.map((name) => row[name] ?? '?').join('|')),
  };
}
