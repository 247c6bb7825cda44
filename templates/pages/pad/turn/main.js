// Starts a pad for a turn, with the tabs that its phase allows and the warnings for its sheet.

/** @import { Hex } from "types/map.js" */
import { present } from "common/lists.js";
import { data } from "pad/data.js";
import { plan } from "pad/plan.js";
import { sheetTab } from "pad/sheet-tab.js";
import { runPad } from "pad/tabs.js";
import { arms, attackFault, canHit, shotsOf, targetNumbers, unspent } from "pad/turn/attacks.js";
import { FireTab } from "pad/turn/fire-tab.js";
import { legalLaunches } from "pad/turn/flights.js";
import { MissileTab } from "pad/turn/missile-tab.js";
import { MoveTab } from "pad/turn/move-tab.js";
import { fireLine, orders } from "pad/turn/orders.js";
import { positions, stackingWarnings } from "pad/turn/positions.js";
import { sceneOfPlan } from "pad/turn/scene.js";
import { missiles, ownUnits, walks } from "pad/turn/tables.js";

const mayFire = data.phase !== "second movement";
const secondMoveTab = new MoveTab(true);

/** @returns {Hex[]} */
function focus() {
  const hexes = present(ownUnits.map((unit) => unit.hex));
  return hexes.length ? hexes : walks.gates.flatMap(({ entries }) => Object.keys(entries));
}

/** @returns {(string | false)[]} */
function warnings() {
  const hexes = positions();
  const faulty = plan.attacks.filter((attack) => shotsOf(attack).length && attackFault(attack, hexes));
  const idle = arms.filter(
    (arm) => mayFire && unspent(arm) > 0 && targetNumbers.some((number) => canHit(arm, number, hexes)),
  );
  return [
    ...new Set([...stackingWarnings(false), ...stackingWarnings(true)]),
    ...faulty.map((attack) => `"${fireLine(attack)}" is left out. ${attackFault(attack, hexes)}`),
    legalLaunches(hexes).length < plan.launches.length &&
      "A missile is left out: its crawler has moved. Draw it again.",
    idle.length > 0 && `In range and not firing: ${idle.map(({ label }) => label).join(", ")}.`,
  ];
}

runPad({
  tabs: present([
    data.phase === "movement" && new MoveTab(false),
    mayFire && new FireTab(),
    mayFire && (missiles.crawlers.length > 0 || missiles.offboard > 0) && new MissileTab(),
    secondMoveTab.units.length > 0 && secondMoveTab,
  ]),
  focus,
  scene: (tab) => sceneOfPlan(tab === secondMoveTab || tab === sheetTab),
  orders,
  warnings,
});
