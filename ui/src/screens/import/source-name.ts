/** A name to offer for a new source. */

import { capital, fileName } from '../../lib/format';

const MONTH =
  /^(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)$/i;

/** The words of the file's name that do not change from one period to the next, made unlike any name in `taken`. */
export function suggestSourceName(path: string, taken: string[]): string {
  const words =
    fileName(path)
      .replace(/\.[^.]*$/, '')
      .match(/[\p{L}\p{M}]{2,}/gu) ?? [];
  const base = capital(words.filter((word) => !MONTH.test(word)).join(' ')) || 'New source';
  const isTaken = (name: string): boolean => taken.some((other) => other.toLowerCase() === name.toLowerCase());
  let name = base;
  for (let n = 2; isTaken(name); n++) name = `${base} ${n}`;
  return name;
}
