// One row of a dice table's log: a roll, some cards, or words.

/** @import { Child } from "common/elements.js" */
/** @import { Row, Throw } from "types/dice.js" */
import { html } from "common/elements.js";
import { unbrokenOdds } from "steps/words.js";

const SHORT_OUTCOME = 10; // letters that fit beside a purpose

/**
 * @param {Throw} thrown
 * @param {Row} row
 * @returns {Element}
 */
function throwLine({ dice, working, outcome }, { throws, looked_up }) {
  const several = throws?.length !== 1;
  const parts = working.map(([text, kind]) =>
    kind === "dropped"
      ? html("s", { class: "face" }, text, html("span", { class: "unseen" }, " (dropped)"))
      : html("span", { class: { die: "face", hit: "face hit", plain: false }[kind] }, text),
  );
  return html(
    "p",
    { class: "throw" },
    several && html("span", { class: "aside" }, dice),
    parts,
    (several || looked_up) && working.length > 1 && html("b", {}, `= ${outcome}`),
  );
}

/**
 * What a player wrote is set apart as a quotation, so that it cannot pass for the judge's words.
 * @param {Row} row
 * @returns {Child}
 */
export function rowContents(row) {
  const { number, text, quote, throws = [], outcome, details, cards, secrets } = row;
  const short = (outcome?.length ?? 0) <= SHORT_OUTCOME;
  return [
    outcome && short && html("b", { class: "outcome beside" }, outcome),
    html("p", {}, number !== undefined && html("b", {}, `#${number} `), unbrokenOdds(text)),
    quote && html("blockquote", {}, quote),
    throws.map((thrown) => throwLine(thrown, row)),
    !short && html("p", { class: "outcome" }, outcome),
    cards &&
      html(
        "p",
        { class: "throw" },
        cards.map((card) => html("span", { class: "card" }, card)),
      ),
    details?.map((detail) => html("p", { class: "aside" }, detail)),
    secrets?.map((secret) =>
      html("p", { class: "secret" }, html("small", {}, "Only you see this: "), secret),
    ),
  ];
}
