// Finding things in the page. Importing this also puts the page's markup in place of its "no scripts" notice.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const node = document.querySelector(selector);
  if (!(node instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}.`);
  return node;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @type {(id: string) => HTMLButtonElement} */
export const buttonById = (id) => find(`#${id}`, HTMLButtonElement);

/** @type {(id: string) => HTMLInputElement} */
export const inputById = (id) => find(`#${id}`, HTMLInputElement);

/** @type {(id: string) => string} */
export const embeddedText = (id) => find(`#${id}`, HTMLScriptElement).text;

/** @type {(tall: boolean) => void} */
export const makePanelTall = (tall) => find("main", HTMLElement).classList.toggle("tall", tall);

/** @returns {boolean} */
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

byId("asleep").replaceWith(find("#page", HTMLTemplateElement).content);
