// The list of turns, to jump by.

import { html, put } from "common/elements.js";
import { byId } from "common/page.js";
import { addressOf } from "replay/address.js";
import { drawn } from "replay/data.js";
import { stepOfEntry, steps } from "replay/steps.js";

const last = steps.length - 1;
const stops = [
  { row: "", label: "The start", at: 0 },
  ...drawn.turns
    .filter(([, , seq]) => seq <= steps[last].seq)
    .map(([row, side, seq, undone]) => ({
      row,
      label: undone ? `${side} (undone)` : side,
      at: stepOfEntry(seq),
    })),
  { row: "", label: "The end", at: last },
];

const links = stops.map(({ row, label, at }) =>
  html("a", { class: "button", href: addressOf(at), "aria-label": row ? `${row}: ${label}` : label }, label),
);

/** @type {(at: number) => number} */
export const turnBefore = (at) => stops.findLast((stop) => stop.at < at)?.at ?? 0;

/** @type {(at: number) => number} */
export const turnAfter = (at) => stops.find((stop) => stop.at > at)?.at ?? last;

/** @returns {void} */
export function listTurns() {
  /** @type {Element[]} */
  const rows = [];
  for (const [n, { row }] of stops.entries()) {
    if (!row || row !== stops[n - 1].row) rows.push(html("li", {}, html("span", {}, row)));
    rows[rows.length - 1].append(links[n]);
  }
  put("turns", html("ol", {}, rows));
}

/** @param {number} at */
export function markTurn(at) {
  const current = links[stops.findLastIndex((stop) => stop.at <= at)];
  for (const link of links) link.setAttribute("aria-current", `${link === current}`);
  // `scrollIntoView` would also scroll a page that has this one in a frame.
  const [list, link] = [byId("turns"), current].map((one) => one.getBoundingClientRect());
  if (link.top < list.top || link.bottom > list.bottom)
    byId("turns").scrollTop += link.top - list.top - (list.height - link.height) / 2;
}
