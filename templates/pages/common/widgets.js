// The buttons, notes and dice that panels are made of.

/** @import { Attributes, Child } from "common/elements.js" */
import { flatten, html, svg } from "common/elements.js";

/** @type {(label: Child, click: () => void, more?: Attributes) => Element} */
export const button = (label, click, more = {}) => html("button", { click, ...more }, label);

/** @type {(label: Child, on: boolean, click: () => void, more?: Attributes) => Element} */
export const toggle = (label, on, click, more = {}) =>
  button(label, click, { "aria-pressed": `${on}`, ...more });

/** @type {(...children: Child[]) => Child} */
export const row = (...children) => flatten(children).length > 0 && html("div", { class: "row" }, children);

/** @type {(...words: Child[]) => Element} */
export const aside = (...words) => html("p", { class: "aside" }, words);

/** @type {(words: Child) => Child} */
export const warning = (words) => words && html("p", { class: "warning" }, words);

/** @type {(face: string, caption: Child, kind?: string) => Element} */
export const die = (face, caption, kind = "") =>
  html("span", { class: `die ${kind}` }, html("small", {}, caption), face);

/** @type {(face: number) => Element} */
export const counterPicture = (face) =>
  svg(
    "svg",
    { viewBox: "-34 -28 68 56", "text-anchor": "middle", "font-weight": "bold", "aria-hidden": "true" },
    svg("use", { href: `#${face}` }),
  );
