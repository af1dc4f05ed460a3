/** Gives any text that is cut short its whole self as a tooltip. */

/** The element under the pointer, while it has a `title` from here. */
let titled: HTMLElement | null = null;

export function titleIfCut({ target, clientX, clientY }: MouseEvent): void {
  if (!(target instanceof HTMLElement) || (target.title && target !== titled)) return;
  // The text may lie beneath something else, such as a link that covers its whole row.
  const layer = target.closest('dialog') ?? document.body;
  const beneath = document.elementsFromPoint(clientX, clientY).filter((element) => layer.contains(element));
  const text = beneath.map(wholeText).find(Boolean);
  if (target === titled && target.title === text) return;
  titled?.removeAttribute('title');
  titled = text ? target : null;
  if (text) target.title = text;
}

function wholeText(element: Element): string | undefined {
  // A list does not tell whether its text fits.
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.text;
  const isCut = element.matches('.truncate') && element.scrollWidth > element.clientWidth;
  return isCut && element instanceof HTMLElement ? element.innerText.trim() : undefined;
}
