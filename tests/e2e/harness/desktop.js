// A private desktop: a screen, a window manager, a session bus and an empty home folder.

import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { Program } from './program.js';
import { until } from './wait.js';

const SCREEN = { width: 1920, height: 1080 };
const PRESS_AGAIN_MS = 5000;

export class Desktop {
  home = mkdtempSync(join(tmpdir(), 'vouch-e2e-'));
  /** Nothing else is inherited, so a test cannot reach the real desktop or workspace. */
  env = {
    PATH: process.env.PATH,
    HOME: this.home,
    XDG_RUNTIME_DIR: join(this.home, '.run'),
    LANG: 'C.UTF-8',
    NO_AT_BRIDGE: '1',
    GSETTINGS_BACKEND: 'memory',
    VOUCH_UI_DIR: process.env.VOUCH_UI_DIR,
  };
  /** @type {Program[]} */
  #programs = [];

  async start() {
    mkdirSync(this.env.XDG_RUNTIME_DIR, { mode: 0o700 });
    const size = `${SCREEN.width}x${SCREEN.height}x24`;
    const screen = this.launch('Xvfb', ['-displayfd', '1', '-screen', '0', size, '-nolisten', 'tcp', '-noreset']);
    const config = join(import.meta.dirname, 'session-bus.conf');
    const bus = this.launch('dbus-daemon', ['--nofork', '--print-address', '--config-file', config]);
    this.env.DISPLAY = `:${await screen.firstLine()}`;
    this.env.DBUS_SESSION_BUS_ADDRESS = await bus.firstLine();
    await this.launch('openbox', ['--sm-disable', '--startup', 'echo ready']).firstLine();
  }

  async stop() {
    for (const program of this.#programs.toReversed()) await program.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  /**
   * Starts a program on this desktop, in its home folder.
   * @param {string} command
   * @param {string[]} args
   * @param {Record<string, string>} env
   */
  launch(command, args, env = {}) {
    const program = new Program(command, args, { cwd: this.home, env: { ...this.env, ...env } });
    this.#programs.push(program);
    return program;
  }

  /**
   * Runs a program to its end, and returns what it printed.
   * @param {string} command
   * @param {...string} args
   */
  async run(command, ...args) {
    return (await promisify(execFile)(command, args, { cwd: this.home, env: this.env })).stdout.trim();
  }

  /**
   * Puts a file in the home folder.
   * @param {string} name
   * @param {string | Buffer} content
   * @returns {string} its path
   */
  write(name, content) {
    const path = join(this.home, name);
    writeFileSync(path, content);
    return path;
  }

  /**
   * Drags files onto the middle of the screen with the mouse, and lets go.
   * @param {...string} files
   * @returns {Promise<number>} the time just before the button was released
   */
  async drop(...files) {
    // Debian's own Python, which is the one that has GTK.
    const source = this.launch('/usr/bin/python3', [join(import.meta.dirname, 'drag-source.py'), ...files]);
    const wiggleUntil = (stage, x, y) =>
      until(`the drag to be ${stage}`, async () => {
        await this.#xdotool('mousemove', x, y, 'mousemove', x + 20, y + 20);
        return source.output.includes(stage);
      });
    await source.firstLine();
    await this.#xdotool('mousemove', 20, 20, 'mousedown', 1);
    await wiggleUntil('begun', 50, 50);
    await wiggleUntil('accepted', SCREEN.width / 2, SCREEN.height / 2);
    const released = Date.now();
    await this.#xdotool('mouseup', 1);
    await until('the drag to end', () => source.output.includes('ended'));
    await source.stop();
    return released;
  }

  /**
   * Types a path into the file dialog that Vouch has opened, and confirms it.
   * @param {string} path
   */
  async answerDialog(path) {
    const isDialog = ({ title }) => title !== 'Vouch';
    await until('a file dialog', async () => {
      const dialog = (await this.windows()).find(isDialog);
      return dialog?.id === (await this.#xdotool('getwindowfocus'));
    });
    await this.press('ctrl+l', 'ctrl+a');
    await this.type(path);
    // GTK ignores Return until it has looked the path up. Pressing again too soon could reach the window behind.
    let pressed = 0;
    await until('the file dialog to close', async () => {
      const windows = await this.windows();
      if (windows.length > 0 && !windows.some(isDialog)) return true;
      if (Date.now() - pressed < PRESS_AGAIN_MS) return false;
      await this.press('Return');
      pressed = Date.now();
      return false;
    });
  }

  /**
   * The windows and dialogs that Vouch is showing.
   * @returns {Promise<{id: string, title: string}[]>}
   */
  async windows() {
    // xdotool fails when it finds none.
    const found = await this.#xdotool('search', '--onlyvisible', '--class', 'vouch').catch(() => '');
    const ids = found.split('\n').filter(Boolean);
    const all = await Promise.all(ids.map(async (id) => ({ id, title: await this.#xdotool('getwindowname', id) })));
    // After a drop, GTK keeps a window of its own under the program's name.
    return all.filter(({ title }) => title !== 'vouch-app');
  }

  /**
   * Closes Vouch's window with Alt+F4. On a busy machine the window may lack the focus, so the keys are pressed again.
   * @param {() => Promise<boolean>} hasAnswered by default, that the window is gone
   */
  async closeWindow(hasAnswered = async () => (await this.windows()).length === 0) {
    let pressed = 0;
    await until('the window to answer Alt+F4', async () => {
      if (pressed > 0 && (await hasAnswered())) return true;
      if (Date.now() - pressed < PRESS_AGAIN_MS) return false;
      const [{ id }] = await this.windows();
      await this.#xdotool('windowactivate', id);
      await this.press('alt+F4');
      pressed = Date.now();
      return false;
    });
  }

  /** @param {string} name */
  async isOnBus(name) {
    const question = ['--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.NameHasOwner', `string:${name}`];
    return (await this.run('dbus-send', '--session', '--print-reply', ...question)).endsWith('true');
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  async resize(width, height) {
    const [{ id }] = await this.windows();
    await this.#xdotool('windowsize', id, width, height);
  }

  /**
   * Presses real keys, named as xdotool names them.
   * @param {...string} keys
   */
  async press(...keys) {
    await this.#xdotool('key', ...keys);
  }

  /** @param {string} text */
  async type(text) {
    await this.#xdotool('type', '--', text);
  }

  #xdotool(...args) {
    return this.run('xdotool', ...args.map(String));
  }
}
