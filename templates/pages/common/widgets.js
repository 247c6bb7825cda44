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

// The places of each face's pips, numbered in reading order on a grid of three by three.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @type {(face: number, kind?: string) => Element} */
export const pips = (face, kind = "") =>
  svg(
    "svg",
    { viewBox: "0 0 40 40", class: `pips ${kind}`, role: "img", "aria-label": `${face}` },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    face in PIPS
      ? [...PIPS[face]].map((at) =>
          svg("circle", { cx: 10 + (+at % 3) * 10, cy: 10 + Math.floor(+at / 3) * 10, r: 3.8 }),
        )
      : svg("text", { x: 20, y: 27 }, face),
  );

/** @type {(face: string | number, caption: Child) => Element} */
export const die = (face, caption) => html("span", { class: "die" }, pips(+face), html("small", {}, caption));

/** @type {(face: string) => Element} */
export const counterPicture = (face) =>
  svg(
    "svg",
    { viewBox: "-34 -28 68 56", class: "picture", "aria-hidden": "true" },
    svg("use", { href: `#${face}` }),
  );
