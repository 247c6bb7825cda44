// Following the lines of a movement phase. Each function returns the units ordered, or nothing if it cannot.

/** @import { Position } from "pad/turn/position.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Contact, Errand, Piece, Route, Run } from "types/turn.js" */
import { grouped, last, present, total } from "common/lists.js";
import { data } from "pad/data.js";
import { named } from "pad/offers.js";
import { onward, routeOf } from "pad/turn/routes.js";
import { gunnery, ownUnits, unitsById } from "pad/turn/tables.js";

/**
 * @param {Position} position
 * @param {string} id
 * @param {Hex} hex
 * @param {Contact} way
 */
function meet(position, id, hex, way) {
  const enemies = position.at(hex).filter((unit) => unit.enemy);
  position.relyOn(...enemies.flatMap((one) => [one.id, `${one.id} treads`]));
  const { doubtful } = position;
  if (!doubtful) {
    for (const victim of way.kills ?? []) position.put(victim, null);
    if (way.wears) position.wear(hex);
    for (const target of gunnery.targets.filter(({ treads, unit }) => treads && way.knocks?.[unit])) {
      // An Ogre that has lost its last tread may have nothing else left.
      if (position.hurt(target, way.knocks?.[target.unit] ?? 0, true)) position.unsure.add(target.name);
    }
  }
  // The tables do not cover what is left in a hex after a kill.
  if (doubtful || way.open || way.kills) for (const enemy of enemies) position.doubt(enemy.id);
  if (doubtful || way.risky || way.lost) position.doubt(id);
  if (way.sheds || way.lost) for (const rider of position.riders(id)) position.carriers.set(rider, null);
  if (way.lost) position.put(id, null);
  position.doubtful ||= !!(way.lost && way.risky); // it rams a face-down counter
}

/**
 * Takes the one step that begins these words, and returns it.
 * @param {Position} position
 * @param {Piece} unit
 * @param {string} words
 * @returns {Route["steps"][number] | undefined}
 */
function step(position, unit, words) {
  const { id } = unit;
  const from = routeOf(position, unit);
  const route = [...onward(position, from)].find(({ steps }) => `${words} `.startsWith(`${steps[0].word} `));
  if (!route) return undefined;
  const [{ hex }] = route.steps;
  if (hex && data.marks[hex]) position.doubt(id);
  position.relyOn(id, ...present([hex]));
  position.routes.set(id, { ...route, steps: [] });
  position.moved.add(id);
  position.put(id, route.hex);
  position.trace(id, [from.hex, hex]);
  if (route.hazard) position.doubt(id);
  return route.steps[0];
}

/**
 * @param {Position} position
 * @param {string} line Without its "second".
 * @returns {string[] | undefined}
 */
export function followMove(position, line) {
  const [, hex, party] = line.match(/^overrun (\S+) with (.+)/) ?? [];
  if (party) {
    const ids = party.split(", ");
    const ways = ids.map((id) => {
      const unit = unitsById.get(id);
      return unit && step(position, unit, `overrun ${hex}`)?.way;
    });
    if (!ways.every(Boolean) || new Set(ids).size < ids.length) return undefined;
    position.relyOn(...position.at(hex).map(({ id }) => id));
    const { doubtful } = position;
    // Those that enter together do not depend on each other. Friends already there are in the fight too.
    for (const [n, way] of present(ways).entries()) meet(position, ids[n], hex, way);
    for (const { id } of position.at(hex)) position.doubt(id);
    position.doubtful = doubtful;
    return ids;
  }
  let [, id, rest] = line.match(/^move (\S+) (.+)/) ?? [];
  const unit = unitsById.get(id);
  while (unit && rest) {
    const taken = step(position, unit, rest);
    if (!taken || taken.way?.how === "overrun") return undefined;
    if (taken.way && taken.hex) meet(position, id, taken.hex, taken.way);
    rest = rest.slice(taken.word.length + 1);
  }
  return unit && [id];
}

/**
 * @param {Position} position
 * @param {Piece} unit
 * @param {Errand} errand
 * @returns {boolean}
 */
export function mayRun(position, { id }, { needs, rides, share = 0 }) {
  const used = [...needs, ...(rides === undefined ? [] : [id])].some((one) => position.moved.has(one));
  const fits = !rides || position.count(`${rides} load`) + share < 1.001;
  return !used && fits && !position.gone.has(id) && rides !== position.carriers.get(id);
}

/**
 * @param {Position} position
 * @param {Piece} train
 * @param {Run} run
 */
function runTrain(position, train, { path, places, risky }) {
  const met = [train.hex, ...path].flatMap((hex) => (hex && risky ? position.at(hex) : []));
  position.doubtful ||= risky;
  for (const { id } of risky ? [train, ...met] : []) position.doubt(id);
  for (const [id, hex] of Object.entries(places)) {
    if (hex || unitsById.get(id)?.hex) position.put(id, hex);
  }
  position.trace(train.id, [train.hex, ...path]);
}

/**
 * @param {Position} position
 * @param {Piece} unit
 * @param {Errand} errand
 */
export function followErrand(position, unit, { uses, rides, share, run }) {
  position.relyOn(unit.id, ...present([rides]));
  for (const id of uses) position.moved.add(id);
  if (run) runTrain(position, unit, run);
  if (rides === undefined) return;
  position.count(`${rides} load`, share);
  position.carriers.set(unit.id, rides);
  position.moved.add(unit.id);
  position.routes.set(unit.id, { ...routeOf(position, unit), ended: true });
}

/**
 * @param {Position} position
 * @param {Hex} hex
 * @param {string[]} coming
 * @returns {boolean}
 */
export function isOverfull(position, hex, coming = []) {
  const there = new Set([...position.at(hex), ...present(coming.map((id) => unitsById.get(id)))]);
  return (
    total([...there], (one) => (one.enemy || position.carrier(one.id)?.hauls ? 0 : one.bulk)) > data.room
  );
}

/**
 * Lets the trains with no order run on, and returns what the judge would refuse as the phase ends.
 * @param {Position} position
 * @returns {string[]}
 */
export function endMoves(position) {
  /** @type {(string | false)[]} */
  const faults = [];
  for (const train of position.phase === "movement" ? ownUnits : []) {
    if (!train.drift || position.moved.has(train.id)) continue;
    faults.push(train.drift.fault);
    runTrain(position, train, train.drift);
    if (train.drift.risky) position.drifts.push(`${train.id} runs on with no order`);
  }
  const arrivals = ownUnits.filter(({ id }) => position.moved.has(id));
  for (const [hex, some] of grouped(arrivals, ({ id }) => position.hexes.get(id))) {
    if (!hex) continue;
    const passing = position.at(hex).some((one) => one.enemy) ? some.filter((one) => !one.shares) : [];
    faults.push(isOverfull(position, hex) && `${hex} is too full. ${data.crowded}.`);
    faults.push(passing.length > 0 && `${named(passing)} may pass through ${hex}, but not stop there.`);
  }
  return present(faults);
}

/**
 * @param {Position} position
 * @param {string[]} words
 * @returns {string}
 */
export const moveLine = (position, ...words) =>
  [...(position.phase === "movement" ? [] : ["second"]), ...words].join(" ");

/** @type {(route: Route) => Hex | undefined} */
export const goalOf = (route) => last(route.steps).hex;
