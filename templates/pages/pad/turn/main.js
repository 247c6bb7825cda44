// Starts a pad for a turn, and says what its finished sheet warns of.

/** @import { Stage } from "types/pad.js" */
import { present } from "common/lists.js";
import { named } from "pad/offers.js";
import { startPad } from "pad/start.js";
import { targetsInReach } from "pad/turn/guns.js";
import { Picking } from "pad/turn/picking.js";
import { TurnReading } from "pad/turn/reading.js";
import { ownUnits, phases, turn, walks } from "pad/turn/tables.js";

/** @type {Stage["review"]} */
function review(lines) {
  const reading = new TurnReading(lines);
  const inReach = phases.includes("fire") ? targetsInReach(reading.after("fire")).values() : [];
  const idle = [...inReach].flat().flatMap(({ scarce, unit }) => (scarce ? [] : unit));
  const speeds = reading.entries.some((entry) => reading.changesSpeed(entry));
  return {
    ...reading,
    warnings: present([
      ...new Set(reading.faults),
      idle.length > 0 && `In range and not firing: ${named(idle)}.`,
      speeds &&
        lines.includes("pause") &&
        "A change of speed ends your moves and your fire, even with a pause.",
    ]),
    doubts: [
      ...reading.last.drifts,
      ...reading.entries.flatMap((entry) => (entry.doubtful ? entry.lines.map((n) => lines[n]) : [])),
    ],
  };
}

const hexes = turn.front.length ? turn.front : present(ownUnits.map((unit) => unit.hex));
startPad({
  offer: (question) => new Picking(question).offer(question.pick),
  review,
  focus: hexes.length ? hexes : walks.gates.flatMap(({ entries }) => Object.keys(entries)),
});
