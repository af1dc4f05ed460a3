/** One file's way through the Import steps, and the files that wait behind it. It outlives the screen. */

import { app } from '../../lib/app.svelte';
import { asProblem, backend, type Job } from '../../lib/backend';
import { counted } from '../../lib/format';
import { answer, noOptions, noSettings } from '../../lib/options';
import { Task } from '../../lib/task.svelte';
import type { Choice, Corrections, IngestOptions, Inspection, Load, Problem, Settings, Source } from '../../lib/types';
import { suggestSourceName } from './source-name';

export type Step = 'file' | 'columns' | 'review' | 'done';

interface Waiting {
  path: string;
  source: string | null;
}

/** The pause after a change before the preview is made again, so that typing is not interrupted. */
const PREVIEW_DELAY_MS = 250;

class ImportFlow {
  queue: Waiting[] = $state.raw([]);
  file: string | null = $state(null);
  step: Step = $state('file');
  /** Only what the person has said. The rest comes from the source and the file. */
  options: IngestOptions = $state.raw(noOptions());
  /** The latest preview that succeeded. */
  inspection: Inspection | null = $state.raw(null);
  /** Why the latest preview failed. */
  refusal: Problem | null = $state.raw(null);
  /** A change has been made that the preview does not show yet. */
  stale: boolean = $state(false);
  corrections: Corrections | null = $state.raw(null);
  load: Load | null = $state.raw(null);
  sources: Source[] = $state.raw([]);
  /** The person is being asked whether to give up a draft's fixes. */
  leaving: boolean = $state(false);
  readonly task = new Task();

  /** The person chose a new source, whatever its name. */
  #naming: boolean = $state(false);
  #previews = 0;

  /** The source that the file will be loaded into, or null while a person has still to choose. */
  get source(): string | null {
    const proposal = this.inspection?.source;
    if (this.options.source !== null || !proposal) return this.options.source;
    return proposal.ask ? null : (proposal.name ?? this.#newName());
  }

  get sourceIsNew(): boolean {
    return this.#naming || (this.source !== null && !this.sources.some(({ name }) => name === this.source));
  }

  /** The settings in force, with changes that the preview has not caught up with. */
  get settings(): Settings {
    const [previewed, given] = [this.inspection?.settings ?? noSettings(), this.options.settings];
    return {
      ...previewed,
      ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)),
      mapping: { ...previewed.mapping, ...given.mapping },
      value_maps: { ...previewed.value_maps, ...given.value_maps },
      allowed: { ...previewed.allowed, ...given.allowed },
    };
  }

  /** Opens files one after another, as coming from `source` if that is known. */
  add(paths: string[], source: string | null = null): void {
    if (paths.length === 0) return;
    const finished = this.step === 'done' || (this.refusal !== null && this.inspection === null);
    if (finished && !this.task.running) this.#close();
    const known = [this.file, ...this.queue.map(({ path }) => path)];
    const fresh = paths.filter((path) => !known.includes(path));
    this.queue = [...this.queue, ...fresh.map((path) => ({ path, source }))];
    if (this.file !== null && fresh.length > 0) app.say(`${counted(fresh.length, 'file')} will open after this one.`);
    // The open file has come again, perhaps saved with changes.
    const again = paths.find((path) => path === this.file);
    if (again !== undefined && !this.task.running && !this.#hasUnsavedFixes()) this.#open({ path: again, source });
    app.go('import');
  }

  pick(): void {
    void app.attempt(async () => this.add(await backend.pickFiles('Open a file')));
  }

  /** Leaves this file, after asking if that would lose fixes. */
  leave(): void {
    if (this.#hasUnsavedFixes()) this.leaving = true;
    else this.next();
  }

  /** Leaves this file, and opens the next if one waits. */
  next(): void {
    const [first, ...rest] = this.queue;
    this.queue = rest;
    if (first) this.#open(first);
    else this.#close();
  }

  /** Changes the options, and previews the file under them. */
  change(edit: (options: IngestOptions) => void): void {
    const options = structuredClone(this.options);
    edit(options);
    this.options = options;
    this.task.problem = null;
    this.stale = true;
    const turn = ++this.#previews;
    setTimeout(() => {
      if (turn === this.#previews) void this.#preview();
    }, PREVIEW_DELAY_MS);
  }

  changeSettings(change: Partial<Settings>): void {
    this.change((options) => Object.assign(options.settings, structuredClone(change)));
  }

  /** A saved source by its name, or with null a new one. */
  chooseSource(name: string | null): void {
    this.#naming = name === null;
    this.change((options) =>
      Object.assign(options, { source: name ?? this.#newName(), record_type: null, settings: noSettings() }),
    );
  }

  nameSource(name: string): void {
    this.#naming = true;
    this.change((options) => (options.source = name));
  }

  /** A source has one type, so another type needs another source. */
  chooseType(type: string): void {
    const saved = this.sources.find(({ name }) => name === this.source);
    const source = this.source === null || (saved && saved.record_type !== type) ? this.#newName() : this.source;
    this.change((options) => Object.assign(options, { source, record_type: type, settings: noSettings() }));
  }

  /** A question that stopped the check starts it again once it is answered. */
  answer(choice: Choice): void {
    const checking = this.task.problem !== null;
    if (choice.option === 'record_type') this.chooseType(choice.value);
    else this.change((options) => answer(options, choice));
    if (checking) this.review();
    else if (choice.option === 'sheet') void this.task.run((job) => this.#begin(job));
  }

  showColumns(): void {
    this.#settle();
    this.go('columns');
  }

  go(step: Step): void {
    this.task.problem = null;
    this.step = step;
  }

  /** Checks every row. Fixes made to an earlier draft carry over. */
  review(): void {
    void this.task.run((job) => this.#stage(job));
  }

  /** Shows a draft on Review, and anything stored on Done. */
  show(load: Load): void {
    this.load = load;
    this.corrections = null;
    this.step = load.status === 'draft' ? 'review' : 'done';
  }

  #open({ path, source }: Waiting): void {
    this.#close();
    this.file = path;
    this.options = { ...noOptions(), source };
    void this.task.run(async (job) => {
      // A file that cannot be read at all is explained by its preview.
      [this.sources, this.corrections] = await Promise.all([
        backend.sources(),
        backend.corrections(path).catch((thrown: unknown) => {
          if (app.code(asProblem(thrown).code).severity === 'usage') throw thrown;
          return null;
        }),
      ]);
      if (!this.corrections) await this.#begin(job);
    });
  }

  async #begin(job: Job): Promise<void> {
    await this.#preview();
    if (this.inspection?.recognised && !this.refusal) await this.#stage(job);
  }

  #close(): void {
    this.#discard();
    this.#previews += 1;
    this.file = this.inspection = this.refusal = this.corrections = this.load = null;
    this.#naming = this.stale = this.leaving = false;
    this.go('file');
  }

  #hasUnsavedFixes(): boolean {
    return this.load?.status === 'draft' && this.load.fixes.some(({ undone }) => !undone);
  }

  #discard(): void {
    // A draft that cannot be discarded now is swept away later.
    if (this.load?.status === 'draft') backend.discard(this.load.id).catch(() => undefined);
  }

  async #preview(): Promise<void> {
    if (this.file === null) return;
    const turn = ++this.#previews;
    try {
      const inspection = await backend.inspect(this.file, this.options);
      if (turn === this.#previews) [this.inspection, this.refusal] = [inspection, null];
    } catch (thrown) {
      if (turn === this.#previews) this.refusal = asProblem(thrown);
    }
    if (turn === this.#previews) this.stale = false;
  }

  async #stage(job: Job): Promise<void> {
    if (this.file === null) return;
    this.#settle();
    const draft = this.load?.status === 'draft' ? this.load.id : null;
    const load = await backend.stage(this.file, this.options, draft, job);
    if (load.status !== 'draft') this.#discard();
    this.show(load);
  }

  /** Past the first step, the source and the type are no longer proposals. */
  #settle(): void {
    const record_type = this.options.record_type ?? this.inspection?.record_type.name ?? null;
    this.options = { ...this.options, source: this.source?.trim() ?? null, record_type };
  }

  #newName(): string {
    return suggestSourceName(
      this.file ?? '',
      this.sources.map(({ name }) => name),
    );
  }
}

export const flow = new ImportFlow();
