// Starts a pad for the set-up, and says what its finished sheet warns of.

/** @import { Stage } from "types/pad.js" */
import { present } from "common/lists.js";
import { middle, Placing } from "pad/setup/placing.js";
import { Purchases } from "pad/setup/purchases.js";
import { shop } from "pad/setup/shop.js";
import { startPad } from "pad/start.js";

/** @type {Stage["review"]} */
function review(lines) {
  const bought = new Purchases(lines);
  const unspent = Object.entries(shop.purses).filter(([key]) => bought.leftIn(key) > 0);
  const lost = unspent.flatMap(([key, { label, owed }]) => (owed ? [] : `${bought.leftIn(key)} ${label}`));
  const warnings = [
    ...unspent.map(([, { label, owed }]) => owed && `Your ${label} must be placed.`),
    ...shop.schedules.map(
      ({ unit }) => !bought.schedules.has(unit) && `Choose the turn on which ${unit} enters.`,
    ),
    lost.length > 0 && `You still have ${lost.join(", ")}. What you leave is lost.`,
  ];
  return { ...bought, warnings: present(warnings), doubts: [] };
}

startPad({
  offer: ({ lines, pick }) => new Placing(lines).offer(pick),
  review,
  focus: middle,
});
