// A program that a test starts, listens to and ends.

import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { until } from './wait.js';

/** @type {Set<Program>} */
const running = new Set();
process.on('exit', () => running.forEach((program) => program.kill()));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

export class Program {
  /** What it has printed so far. */
  output = '';
  errors = '';
  #child;

  /**
   * @param {string} command
   * @param {string[]} args
   * @param {import('node:child_process').SpawnOptions} options
   */
  constructor(command, args, options) {
    // In a process group of its own, so that what it starts ends with it.
    this.#child = spawn(command, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    this.#child.stdout.on('data', (text) => (this.output += text));
    this.#child.stderr.on('data', (text) => (this.errors += text));
    /** @type {Promise<number | null>} */
    this.exitCode = once(this.#child, 'exit').then(([code]) => code);
    running.add(this);
  }

  /** @returns {Promise<string>} */
  firstLine() {
    return until(`${this.#child.spawnfile} to start`, () => {
      const line = /^(.+)\n/.exec(this.output);
      if (!line) throw new Error(this.errors);
      return line[1];
    });
  }

  /** @param {NodeJS.Signals} signal */
  kill(signal = 'SIGTERM') {
    if (!running.delete(this) || !this.#child.pid) return;
    try {
      process.kill(-this.#child.pid, signal);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }

  async stop() {
    this.kill();
    await this.exitCode;
  }
}
