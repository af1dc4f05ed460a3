// Small made-up payroll files, and what the workspace holds once they are loaded.

import { COMMAND } from './vouch.js';

const HEADINGS = 'employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction,Net';
const PERIODS = ['2025-03-03,2025-03-16', '2025-03-17,2025-03-30', '2025-03-31,2025-04-13'];

/**
 * @param {number} period 0, 1 or 2
 * @param {...string} lines each an id, the pay and the state, such as `E1 2000 TX`
 */
export function payroll(period, ...lines) {
  const row = ([id, pay, state = 'TX']) => `${id},${PERIODS[period]},${pay}.00,80,${state},${pay - 300}.00\n`;
  return `${HEADINGS}\n${lines.map((line) => row(line.split(' '))).join('')}`;
}

/**
 * The command's answer, in the window's own workspace.
 * @param {import('./desktop.js').Desktop} desktop
 * @param {...string} words
 */
export async function vouch(desktop, ...words) {
  return JSON.parse(await desktop.run(COMMAND, ...words, '--json'));
}

/**
 * Loads a file into the source Acme, whatever share of it is quarantined.
 * @param {import('./desktop.js').Desktop} desktop
 * @param {string} text
 * @param {...string} more
 */
export function ingest(desktop, text, ...more) {
  return vouch(desktop, 'ingest', desktop.write('earlier.csv', text), '--source=Acme', '--max-reject-rate=1', ...more);
}

/**
 * Each current record's id and pay, such as `E1 2000.00`.
 * @param {import('./desktop.js').Desktop} desktop
 */
export async function storedPay(desktop) {
  const { headers, rows } = await vouch(desktop, 'records');
  return rows.map((row) => ['employee_id', 'gross_pay'].map((name) => row[headers.indexOf(name)]).join(' '));
}
