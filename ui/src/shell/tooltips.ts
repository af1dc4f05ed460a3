/** Gives any text that is cut short its whole self as a tooltip. */

/** The elements whose `title` was set here, and is theirs only while they are cut. */
const titled = new WeakSet<Element>();

export function titleIfCut({ target }: Event): void {
  const element = target instanceof Element ? target.closest('.truncate, select') : null;
  if (!(element instanceof HTMLElement) || (element.title && !titled.has(element))) return;
  titled.add(element);
  // A list does not tell whether its text fits.
  if (element instanceof HTMLSelectElement) element.title = element.selectedOptions[0]?.text ?? '';
  else if (element.scrollWidth > element.clientWidth) element.title = element.innerText.trim();
  else element.removeAttribute('title');
}
