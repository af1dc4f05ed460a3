/** Typed work that is not saved yet. Whatever would take it off the screen asks first. */

import { SvelteSet } from 'svelte/reactivity';

export interface Edits {
  /** Completes "You have not saved …". */
  what: () => string;
  pending: () => boolean;
  /** Says whether it worked. If not, the form shows why. */
  save?: () => Promise<boolean>;
}

class Unsaved {
  /** The edits that the person is being asked about, and where they were going. */
  question: { edits: Edits; proceed: () => void } | null = $state.raw(null);
  readonly #onScreen = new SvelteSet<Edits>();

  /** The first edits on the screen that are not saved. */
  get edits(): Edits | undefined {
    return [...this.#onScreen].find((edits) => edits.pending());
  }

  /** Guards a component's edits for as long as it lives. */
  guard(edits: Edits): void {
    $effect(() => {
      this.#onScreen.add(edits);
      return () => this.#onScreen.delete(edits);
    });
  }

  /** Proceeds at once, or when the person has saved the edits or given them up. */
  leave(proceed: () => void, edits = this.edits): void {
    if (edits?.pending()) this.question = { edits, proceed };
    else proceed();
  }
}

export const unsaved = new Unsaved();
