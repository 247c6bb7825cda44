// The line that tells the player what a unit is.

/** @import { Unit } from "types/pad.js" */
import { html } from "common/elements.js";

/** @type {(unit: Unit) => Element} */
export const describe = (unit) => html("p", {}, html("b", {}, unit.id), ` ${unit.about}`);
