/** Light or dark. The choice belongs to this computer, not to the workspace. */

import { MediaQuery } from 'svelte/reactivity';

const KEY = 'appearance';
const systemDark = new MediaQuery('prefers-color-scheme: dark');

class Theme {
  #choice: string = $state(localStorage.getItem(KEY) ?? 'system');

  /** `system`, `light` or `dark`. */
  get choice(): string {
    return this.#choice;
  }

  set choice(choice: string) {
    this.#choice = choice;
    localStorage.setItem(KEY, choice);
  }

  get shown(): string {
    if (this.#choice !== 'system') return this.#choice;
    return systemDark.current ? 'dark' : 'light';
  }
}

export const theme = new Theme();
