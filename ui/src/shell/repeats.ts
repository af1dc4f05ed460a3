/** Keeps a double click, or a key that is held down, from acting twice. Buttons marked `data-repeats` are exempt. */

let firstTarget: EventTarget | null = null;

/** The second click of a double click lands on the same button, or on whatever the first one put in its place. */
export function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail <= 1) firstTarget = event.target;
  else if (isOnButton(event) || event.target !== firstTarget) drop(event);
}

/** Enter presses a button, or submits a form, again and again for as long as it is down. */
export function dropRepeatedKey(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter') drop(event);
}

function isOnButton({ target }: Event): boolean {
  return target instanceof Element && target.closest('button') !== null;
}

function drop(event: Event): void {
  if (event.target instanceof Element && event.target.closest('[data-repeats]')) return;
  event.preventDefault();
  event.stopPropagation();
}
