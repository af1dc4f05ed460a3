/** The files that were dropped together, and what became of each. */

import { noOptions } from '../../lib/options';
import type { IngestOptions } from '../../lib/types';

export type Outcome =
  | { kind: 'waiting' | 'open' | 'skipped' }
  | { kind: 'refused'; why: string }
  | { kind: 'loaded' | 'already_loaded' | 'held' | 'corrected'; load: string };

export interface QueuedFile {
  path: string;
  /** What the person had said about it when they left it. */
  options: IngestOptions;
  outcome: Outcome;
}

export class FileQueue {
  files: QueuedFile[] = $state.raw([]);

  get waiting(): QueuedFile[] {
    return this.files.filter(({ outcome }) => outcome.kind === 'waiting');
  }

  /** Puts files at the end, as coming from `source` if that is known. Once all are dealt with, a new list starts. */
  add(paths: string[], source: string | null): QueuedFile[] {
    const isOver = this.files.every(({ outcome }) => outcome.kind !== 'waiting' && outcome.kind !== 'open');
    const added = paths
      .filter((path, at) => paths.indexOf(path) === at)
      .map((path): QueuedFile => ({ path, options: { ...noOptions(), source }, outcome: { kind: 'waiting' } }));
    this.files = [...(isOver ? [] : this.files.filter(({ path }) => !paths.includes(path))), ...added];
    return added;
  }

  update(path: string, change: Partial<QueuedFile>): void {
    this.files = this.files.map((file) => (file.path === path ? { ...file, ...change } : file));
  }

  skipTheRest(): void {
    for (const { path } of this.waiting) this.update(path, { outcome: { kind: 'skipped' } });
  }
}
