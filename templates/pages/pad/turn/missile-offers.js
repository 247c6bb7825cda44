// The panel for aiming a cruise missile.

/** @import { TurnReading } from "pad/turn/reading.js" */
/** @import { Pick } from "types/answers.js" */
/** @import { Offer } from "types/pad.js" */
import { present } from "common/lists.js";
import { grid } from "pad/data.js";
import { buttons, byHex, named, words } from "pad/offers.js";
import { flightOf, launchLine, OFFBOARD, sources } from "pad/turn/flights.js";
import { missiles } from "pad/turn/tables.js";

/** @type {(source: string) => string} */
const nameOf = (source) => (source === OFFBOARD ? "off the map" : source);

/**
 * Answers ["launch", SOURCE, TARGET, ...WAYPOINTS]. TARGET is empty until a hex is tapped.
 * @param {TurnReading} reading
 * @param {Pick} pick
 * @returns {Offer | undefined}
 */
export function launchPanel(reading, [, from, target, ...via]) {
  const position = reading.after("fire");
  const free = sources(position);
  if (!free.includes(from)) return undefined;
  const hexes = flightOf(position, from, present([...via, target]));
  const aimed = !!target && hexes.length > 0;
  const blast = grid.hexes.filter((hex) => aimed && grid.distance(hex, target) <= missiles.blast);
  const friends = blast.flatMap((hex) => position.at(hex)).filter((unit) => !unit.enemy);
  const warnings = present([friends.length > 0 && `The blast may reach your own ${named(friends)}.`]);
  const ask = target ? "It cannot fly there." : `Tap the ${via.length ? "next hex" : "hex to hit"}.`;
  const taps = byHex(grid.hexes, (hex) => ({ label: hex, pick: ["launch", from, hex, ...via] }));
  // A tap on a crawler takes up its missile. It is never taken for aiming at it.
  for (const id of missiles.crawlers) {
    taps[position.hexes.get(id) ?? ""] = {
      label: id,
      pick: free.includes(id) ? ["launch", id] : ["units", id],
    };
  }
  const label = "Add launch";
  return {
    title: `Cruise missile from ${nameOf(from)}`,
    subtitle: aimed ? `Aimed at ${target}. Tap another hex to change.` : ask,
    blocks: [
      buttons(
        [
          { label: "Fly on from here", pick: ["launch", from, "", ...via, target], off: !aimed },
          ...(free.length > 1 ? free : []).map((one) => ({
            label: `From ${nameOf(one)}`,
            on: one === from,
            pick: ["launch", one, target ?? ""],
          })),
        ],
        "strip",
      ),
      words(warnings[0], "warning"),
      words(aimed && "It may be shot down. Red is the farthest that the blast can reach.", "aside"),
    ],
    taps,
    shades: {
      ...byHex(from === OFFBOARD && !target && !via.length ? missiles.gates : [], () => "limit"),
      ...byHex(blast, () => "blast"),
      ...byHex([position.hexes.get(from), ...via], () => "helper"),
      ...byHex([target], () => "chosen"),
    },
    paths: [{ hexes, kind: "missile" }],
    main: aimed
      ? reading.adding({ label, warnings, tone: "go", phase: "fire" }, "fire", launchLine(from, hexes))
      : { label, detail: ask, off: true },
  };
}
