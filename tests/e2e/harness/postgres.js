// A PostgreSQL cluster on loopback that lasts for one piece of work.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { freePort } from './vouch.js';

/** Debian keeps the server's programs off the path. */
const VERSIONS = '/usr/lib/postgresql';

/** @param {(url: string, sql: (query: string) => string) => Promise<void>} use */
export async function withPostgres(use) {
  const bin = existsSync(VERSIONS) ? join(VERSIONS, readdirSync(VERSIONS).sort().at(-1), 'bin') : '';
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'vouch-postgres-')), await freePort()];
  // PostgreSQL will not run as root.
  const asOwner = process.getuid() === 0 ? ['setpriv', '--reuid=postgres', '--regid=postgres', '--init-groups'] : [];
  if (asOwner.length) execFileSync('chown', ['postgres', folder]);
  const run = (program, ...args) => {
    const [command, ...words] = [...asOwner, join(bin, program), ...args];
    return execFileSync(command, words, { cwd: folder, encoding: 'utf8' }).trim();
  };
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  run('initdb', ...'-D data -U postgres -A trust -E UTF8 --no-locale --no-sync'.split(' '));
  run('pg_ctl', 'start', '-D', 'data', '-l', 'log', '-t', '300', '-o', `-h 127.0.0.1 -p ${port} -k '' -F`);
  try {
    await use(url, (query) => run('psql', '-XAt', url, '-c', query));
  } finally {
    run('pg_ctl', 'stop', '-D', 'data', '-m', 'immediate');
    rmSync(folder, { recursive: true });
  }
}
