// Turning the blocks of an answer into the panel's words, buttons, odds and record sheets.

/** @import { Child } from "common/elements.js" */
/** @import { Block, Choice, Choices, Odds, Track } from "types/answers.js" */
import { html } from "common/elements.js";
import { button, counterPicture, pips } from "common/widgets.js";

/**
 * @param {Block} block
 * @param {(choice: Choice) => void} take
 * @returns {Child}
 */
export function shown(block, take) {
  switch (block.block) {
    case "words":
      return block.tone === "heading"
        ? html("h3", {}, block.text)
        : html("p", { class: block.tone }, block.text);
    case "choices":
      return block.choices.length > 0 && buttons(block, take);
    case "odds":
      return odds(block);
    case "record":
      return html("table", { class: "record" }, block.tracks.map(track));
  }
}

/**
 * @param {Choices} block
 * @param {(choice: Choice) => void} take
 * @returns {Child}
 */
function buttons({ choices, title, layout = "wrap" }, take) {
  const each = choices.map((choice) => {
    const { label, detail, face, on, off, tone } = choice;
    const chip = face && layout !== "rows";
    const words = html("span", { class: "words" }, !chip && label, detail && html("small", {}, detail));
    return button([face && counterPicture(face), words], () => take(choice), {
      class: `${chip ? "chip" : ""} ${tone ?? ""}`,
      "aria-label": label,
      "aria-description": detail || undefined,
      "aria-pressed": typeof on === "boolean" && `${on}`,
      "aria-disabled": off && "true",
    });
  });
  return [title && html("h3", {}, title), html("div", { class: `choices ${layout}` }, each)];
}

/**
 * @param {Odds} block
 * @returns {Element}
 */
function odds({ odds, strengths, outcomes }) {
  return html(
    "div",
    { class: "odds" },
    html("span", {}, html("b", {}, odds), html("small", {}, strengths)),
    outcomes.map(({ faces, text, tone }) => {
      const dice = faces.map((face) => pips(face, tone));
      return html("span", {}, html("span", { class: "faces" }, dice), html("small", {}, text));
    }),
  );
}

/**
 * @param {Track} track
 * @returns {Element}
 */
function track({ name, left, full, figures }) {
  return html(
    "tr",
    { class: !left && "gone" },
    html("th", {}, name),
    html("td", { class: "left" }, `${left}/${full}`),
    html("td", {}, html("meter", { value: left, max: full, "aria-hidden": "true" })),
    html("td", {}, figures),
  );
}
