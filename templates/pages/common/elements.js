// Building HTML and SVG elements. Strings only ever become text nodes or attribute values, never markup.

import { find } from "common/page.js";

/**
 * What is empty is left out.
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 */

/** @typedef {{length: number, [index: number]: Child}} Children An array. JSDoc cannot say `Child[]` here. */

/**
 * A function is a listener.
 * @typedef {Record<string, string | number | boolean | undefined | (() => void)>} Attributes
 */

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
export function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [`${child}`] : [];
}

/**
 * @param {Element} node
 * @param {Attributes} attributes
 * @param {Child} children
 * @returns {Element}
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, `${value}`);
  }
  node.append(...flatten(children));
  return node;
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => Element} */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => Element} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(id: string, ...children: Child[]) => void} */
export const put = (id, ...children) => find(`#${id}`, Element).replaceChildren(...flatten(children));

/**
 * The one exception: a drawing that the judge made, with every name in it escaped.
 * @param {string} drawing
 * @returns {Element[]}
 */
export function parsedSvg(drawing) {
  const whole = `<svg xmlns="http://www.w3.org/2000/svg">${drawing}</svg>`;
  return [...new DOMParser().parseFromString(whole, "image/svg+xml").documentElement.children];
}
