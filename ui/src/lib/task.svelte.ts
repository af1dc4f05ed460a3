/** Work that a person starts, with its progress and its failure. */

import { asProblem, backend, type Job } from './backend';
import type { Problem, Progress } from './types';

export class Task {
  progress: Progress | null = $state.raw(null);
  problem: Problem | null = $state.raw(null);
  #job: string | null = $state(null);
  #afterwards: (() => void)[] = [];

  get running(): boolean {
    return this.#job !== null;
  }

  /** Runs `work`, unless earlier work is still running. Says whether it finished. Cancelling is not a problem. */
  async run(work: (job: Job) => Promise<unknown>): Promise<boolean> {
    if (this.running) return false;
    const id = (this.#job = newJobId());
    this.problem = null;
    this.progress = null;
    try {
      await work({ id, report: (progress) => (this.progress = progress) });
      return true;
    } catch (thrown) {
      const problem = asProblem(thrown);
      if (problem.code !== 'ERR_CANCELLED') this.problem = problem;
      return false;
    } finally {
      this.#job = null;
      for (const action of this.#afterwards.splice(0)) this.whenIdle(action);
    }
  }

  /** For what must not be dropped because it comes in the middle of other work. */
  whenIdle(action: () => void): void {
    if (this.running) this.#afterwards.push(action);
    else action();
  }

  cancel(): void {
    if (this.#job !== null) void backend.cancel(this.#job);
  }
}

export function newJobId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}
