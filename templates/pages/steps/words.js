// The judge's sentences, for a panel.

/** @import { Child } from "common/elements.js" */
/** @import { Item } from "types/steps.js" */
import { html } from "common/elements.js";

/** @type {(text: string) => Child} */
export const unbrokenOdds = (text) =>
  text.split(/(\b\d+-\d+\b)/).map((part, n) => (n % 2 ? html("span", { class: "unbroken" }, part) : part));

/**
 * A refusal puts backticks around the words that were typed, or are to be.
 * @param {string} text
 * @returns {Child}
 */
export const refusalWords = (text) =>
  text
    .split(/`([^`]+)`/)
    .map((part, n) => (n % 2 ? html("code", {}, unbrokenOdds(part)) : unbrokenOdds(part)));

/**
 * What a player wrote is set apart as a quotation, so that it cannot pass for the judge's words.
 * @param {{items: Item[]}} step
 * @returns {Child}
 */
export function stepWords({ items }) {
  return items.map(([text, details, quote, tone]) =>
    html(
      "div",
      { class: "told" },
      html("p", { class: tone }, unbrokenOdds(text)),
      quote && html("blockquote", {}, quote),
      details.map((detail) => html("p", { class: "detail" }, detail)),
    ),
  );
}
