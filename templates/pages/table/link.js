// The link that opened the page. Its tokens stand after its #, where no server or proxy sees them.

import { html } from "common/elements.js";

// A mail program may take the full stop after a link for part of it.
export const tokens = location.hash
  .slice(1)
  .split(/,|%2C/i)
  .map((token) => token.replace(/[^\w-].*/, ""));

/** @param {Error} refusal The judge's. */
export function showDeadLink({ message }) {
  const why = html("section", {}, html("h2", {}, "This link does not open a game"), html("p", {}, message));
  document.body.replaceChildren(html("header", {}, html("h1", {}, "pbem")), html("main", {}, why));
}
