// Comparing the steps that pbem drew with the signed events that they claim to show.

/** @import { Counter, MaybeHex } from "types/map.js" */
/** @import { Change, DrawnStep, GameEvent, PlacedUnit } from "types/steps.js" */
import { grouped } from "common/lists.js";
import { insist } from "replay/fault.js";
import { diceIn } from "steps/scenes.js";

/**
 * Throws unless the steps show all the entry's dice, and move its counters as its events say.
 * @param {GameEvent[]} events
 * @param {DrawnStep[]} steps
 * @param {Counter[]} counters As they stand before the entry.
 */
export function checkPictures(events, steps, counters) {
  let start = 0;
  for (const { end, changes } of steps) {
    insist(start <= end && end <= events.length && changes.every(([at]) => at >= start && at < end));
    start = end;
  }
  insist(!diceIn(events.slice(start)).length);
  /** @type {Map<unknown, MaybeHex>} */
  const hexes = new Map(counters.map(({ id, hex }) => [id, hex]));
  const byEvent = grouped(
    steps.flatMap(({ changes }) => changes),
    ([at]) => at,
  );
  for (const [at, event] of events.entries()) {
    follow(event, byEvent.get(at) ?? [], hexes);
    if (event.event === "Moved") insist(hexes.get(event.unit) === event.hex);
    if (event.event === "Destroyed") insist(!hexes.has(event.unit));
    if (event.event === "Placed") {
      const { id, hex } = /** @type {PlacedUnit} */ (event.unit);
      insist(!hex || hexes.get(id) === hex);
    }
  }
}

/**
 * @param {GameEvent} event
 * @param {Change[]} changes
 * @param {Map<unknown, MaybeHex>} hexes
 */
function follow(event, changes, hexes) {
  const occupied = new Set(changes.length ? hexes.values() : []);
  for (const [, id, hex] of changes) {
    if (!hex) {
      hexes.delete(id);
      continue;
    }
    // A counter goes only where the event says, or where another was: a rider, or a train turning round.
    insist(occupied.has(hex) || JSON.stringify(event).includes(`"${hex}"`));
    hexes.set(id, hex);
  }
}
