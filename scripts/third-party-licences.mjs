// Prints the licences of the crates and npm packages that Vouch is built from, for a package to carry.

import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const LICENCE_FILE = /^(licen[cs]e|copying|notice|unlicense)/i;

const run = (command, cwd = ROOT) => execSync(command, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });

/** The crates that are linked on this platform, and the `-src` crates, whose C sources a build script compiles in. */
function crates() {
  const tree = (edges) =>
    run(`cargo tree --locked --workspace --edges ${edges} --prefix none`)
      .split('\n')
      .map((line) => line.split(/\s/, 2).join(' '));
  const sources = tree('normal,build').filter((crate) => crate.includes('-src '));
  const linked = new Set([...tree('normal,no-proc-macro'), ...sources]);
  const { packages } = JSON.parse(run('cargo metadata --locked --format-version 1 --filter-platform host-tuple'));
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** The UI's dependencies, and Svelte, whose compiler leaves its runtime in the page. */
function npmPackages() {
  const ui = join(ROOT, 'ui');
  if (!existsSync(join(ui, 'node_modules'))) run('npm ci --include=dev --no-audit --no-fund --loglevel=error', ui);
  const manifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const names = new Set([...Object.keys(manifest(ui).dependencies), 'svelte']);
  return [...names].map((name) => join(ui, 'node_modules', name)).map((folder) => ({ ...manifest(folder), folder }));
}

/** Below the top too, since bundled C sources and fonts have licences of their own. */
function licenceTexts(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name) && !/\.(rs|js)$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => !/^tests?$/.test(basename(dirname(file))))
    .sort()
    .map((file) => readFileSync(file, 'utf8').replaceAll('\r', '').trim());
}

const libraries = [...crates(), ...npmPackages()];
const usersByText = new Map();
console.log('Vouch is built from these libraries. The licence texts that they ship follow the list.\n');
for (const { name, version, license, repository, folder } of libraries) {
  console.log(`${name} ${version}: ${license ?? 'see below'} ${repository?.url ?? repository ?? ''}`.trim());
  for (const text of licenceTexts(folder)) usersByText.set(text, new Set(usersByText.get(text)).add(name));
}
for (const [text, users] of usersByText) console.log(`\n${'='.repeat(79)}\n${[...users].join(', ')}\n\n${text}`);
