/** A Test button's success, which is shown only until something fails. */

export class TestResult {
  passed: boolean = $state(false);

  /** `trouble` gives the words of the latest real failure, and whatever else tells one failure from the next. */
  constructor(trouble: () => string | null) {
    const latest: string | null = $derived(trouble());
    $effect(() => {
      if (latest !== null) this.passed = false;
    });
  }
}
