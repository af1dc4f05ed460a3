// Waiting for a condition. Nothing in these tests waits for a fixed time.

import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a debug build on a busy machine. Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.VOUCH_E2E_PATIENCE_MS ?? 120_000);

/**
 * Calls `probe` until it returns something truthy without throwing.
 * @template T
 * @param {string} what completes "Gave up waiting for …"
 * @param {() => T | Promise<T>} probe
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, probe) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 500)) {
    let cause;
    try {
      const found = await probe();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`, { cause });
    await sleep(pause);
  }
}
