// Writing a turn's plan as the lines of an order sheet.

/** @import { Attack, Launch, Positions } from "types/turn.js" */
import { grouped } from "common/lists.js";
import { grid } from "pad/data.js";
import { legalAttacks, shotsOf } from "pad/turn/attacks.js";
import { flightOf, legalLaunches, OFFBOARD } from "pad/turn/flights.js";
import { chosenErrands, positions, routeOf } from "pad/turn/positions.js";
import { stepWord } from "pad/turn/routes.js";
import { gunnery, ownUnits } from "pad/turn/tables.js";

/**
 * Units that overrun one hex do it in one line, so the moves go in rounds, each up to the next overrun.
 * @param {boolean} second
 * @returns {string[]}
 */
function moveLines(second) {
  const prefix = second ? "second " : "";
  const left = ownUnits.map((unit) => ({ id: unit.id, steps: [...(routeOf(unit, second)?.steps ?? [])] }));
  const lines = [];
  while (left.some(({ steps }) => steps.length)) {
    const overruns = [];
    for (const { id, steps } of left) {
      const stop = steps.findIndex(({ how }) => how === "overrun");
      const path = steps.splice(0, stop < 0 ? steps.length : stop);
      if (path.length) lines.push(`${prefix}move ${id} ${path.map(stepWord).join(" ")}`);
      const overrun = steps.shift();
      if (overrun) overruns.push({ id, hex: overrun.hex });
    }
    for (const [hex, party] of grouped(overruns, (one) => one.hex)) {
      lines.push(`${prefix}overrun ${hex} with ${party.map(({ id }) => id).join(", ")}`);
    }
  }
  return lines;
}

/** @type {(early: boolean) => string[]} */
const errandLines = (early) =>
  ownUnits
    .flatMap(chosenErrands)
    .filter((one) => !!one.early === early)
    .flatMap((one) => one.lines);

/**
 * @param {Attack} attack
 * @returns {string}
 */
export function fireLine(attack) {
  const firers = shotsOf(attack)
    .map(({ arm, count }) => arm.words[count - 1])
    .join(", ");
  const targets = attack.targets.map((number) => gunnery.targets[number].name).join(" else ");
  return `fire ${firers || "..."} at ${targets || "..."}`;
}

/**
 * Each bend is written as a waypoint, so that the judge's straight legs are just the path that was drawn.
 * @param {Launch} launch
 * @param {Positions} hexes
 * @returns {string}
 */
export function launchLine(launch, hexes) {
  const path = flightOf(launch, hexes);
  /** @type {(n: number) => number} */
  const heading = (n) => grid.neighbours(path[n]).indexOf(path[n + 1]);
  const via = path
    .slice(0, -1)
    .filter((_, n) => (n ? heading(n - 1) !== heading(n) : launch.from === OFFBOARD));
  return `launch ${launch.from}${via.length ? ` via ${via.join(" ")}` : ""} at ${launch.points.at(-1)}`;
}

/** @returns {string[]} */
export function orders() {
  const hexes = positions();
  return [
    ...errandLines(true),
    ...moveLines(false),
    ...errandLines(false),
    ...legalAttacks(hexes).map(fireLine),
    ...legalLaunches(hexes).map((launch) => launchLine(launch, hexes)),
    ...moveLines(true),
  ];
}
