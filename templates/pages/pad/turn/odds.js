// Showing an attack's odds, and what each face of the die would do.

/** @import { Child } from "common/elements.js" */
/** @import { Attack } from "types/turn.js" */
import { html } from "common/elements.js";
import { total } from "common/lists.js";
import { aside, die } from "common/widgets.js";
import { forecast, shotsOf } from "pad/turn/attacks.js";
import { gunnery } from "pad/turn/tables.js";

/**
 * @param {Attack} attack
 * @returns {Child}
 */
export function oddsRows(attack) {
  return attack.targets.map((number, place) => {
    const target = gunnery.targets[number];
    const lead = place ? "Else " : "";
    if (target.blind)
      return aside(`${lead}${target.name} is face down. The shot reveals it, and is spent whatever it is.`);
    const members = forecast(attack, number);
    if (!members.length) {
      const harm = total(shotsOf(attack), ({ arm, count }) => (arm.harm[number] ?? 0) * count);
      return aside(`${lead}${target.name} is always hit, for up to ${harm} SP.`);
    }
    return members
      .filter(({ odds }) => odds)
      .map(({ name, strength, defense, odds, results }) => {
        const dice = results.map((result, n) => die(result === "NE" ? "\u2013" : result, n + 1, result));
        const figures = target.part === "treads" ? "each rolls alone" : `${strength} against ${defense}`;
        return html(
          "div",
          { class: "row odds" },
          dice,
          html("span", {}, html("b", {}, odds), ` ${lead}${name}: `, figures),
        );
      });
  });
}
