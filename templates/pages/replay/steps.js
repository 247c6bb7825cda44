// Building the replay's steps. Every line and die is read from the signed events, and the counters that
// pbem drew are compared with those events.

/** @import { MaybeHex } from "types/map.js" */
/** @import { Change, DrawnEntry, Entry, Failure, GameEvent, PlacedUnit } from "types/replay.js" */
/** @import { ReplayData, ReplayStep, SideCounter, StepScene } from "types/replay.js" */
import { MISSILE_COLOUR, SHOT_COLOUR } from "common/board.js";
import { present } from "common/lists.js";
import { diceIn } from "replay/dice.js";
import { insist } from "replay/fault.js";

export class StepBuilder {
  /** @type {ReplayStep[]} */
  steps = [];
  /** @type {Failure | null} */
  failure = null; // the first entry whose drawings do not agree with it
  /** @type {Map<string | undefined, SideCounter>} */
  counters = new Map();
  /** @type {Map<number | undefined, Map<string | undefined, SideCounter>>} */
  countersBefore = new Map(); // each entry, for an undo to go back to
  /** @type {MaybeHex[] | null} */
  flight = null; // of the latest cruise missile

  /**
   * @param {Entry[]} entries
   * @param {ReplayData} drawn
   */
  constructor(entries, drawn) {
    this.map = drawn.map;
    for (const [seq, drawing] of drawn.entries.entries()) {
      const entry = entries[seq];
      try {
        insist(entry && (!this.map || (drawing.steps.at(-1)?.end ?? 0) === (entry.events ?? []).length));
        this.addEntry(seq, entry, drawing);
      } catch {
        this.failure = { seq, reason: "What this page shows of it is not what the entry says." };
        break;
      }
    }
  }

  /**
   * @param {number} seq
   * @param {Entry} entry
   * @param {DrawnEntry} drawing
   */
  addEntry(seq, entry, { steps, note }) {
    this.countersBefore.set(seq, new Map(this.counters));
    if (entry.kind === "undo") this.counters = new Map(this.countersBefore.get(entry.first));
    let start = 0;
    for (const { title, items, score, marks, changes, end } of steps) {
      const events = (entry.events ?? []).slice(start, end);
      /** @type {StepScene} */
      const scene = { lines: [], shades: [], tags: Object.entries(marks), counters: [] };
      for (const [n, event] of events.entries())
        this.play(
          event,
          changes.filter(([at]) => at === start + n),
          scene,
        );
      insist(changes.every(([at]) => at >= start && at < end));
      scene.counters = [...this.counters.values()];
      this.steps.push({
        seq,
        title,
        items,
        score,
        events,
        scene,
        note: start ? "" : note,
        dice: diceIn(events),
      });
      start = end;
    }
    if (!steps.length && (note || !this.map || !seq)) this.addUndrawn(seq, entry, note);
  }

  /**
   * A step for an entry that changes nothing on the map.
   * @param {number} seq
   * @param {Entry} entry
   * @param {string} note
   */
  addUndrawn(seq, { rolls, orders, side }, note) {
    this.steps.push({
      seq,
      title: seq ? `Entry ${seq}` : "The start",
      items: orders ? [[`${side}:`, [], orders, "plain"]] : [],
      note,
      events: [],
      dice: (rolls ?? []).map((face, n) => [n + 1, face]),
      scene: { lines: [], shades: [], tags: [], counters: this.steps.at(-1)?.scene.counters ?? [] },
    });
  }

  /**
   * @param {GameEvent} event
   * @param {Change[]} changes
   */
  moveCounters(event, changes) {
    const occupied = new Set([...this.counters.values()].map(({ hex }) => hex));
    for (const change of changes) {
      if (change.length === 2) {
        this.counters.delete(change[1]);
        continue;
      }
      const [, id, hex, face, side] = change;
      // A counter goes only where the event says, or where another was: a rider, or a train turning round.
      insist(this.map && (occupied.has(hex) || JSON.stringify(event).includes(`"${hex}"`)));
      this.counters.set(id, { id, hex, face, colour: this.map.colours[side][1] });
    }
  }

  /**
   * Adds one event to the scene.
   * @param {GameEvent} event
   * @param {Change[]} changes
   * @param {StepScene} scene
   */
  play(event, changes, scene) {
    const unit = typeof event.unit === "string" ? event.unit : undefined;
    const target = event.hex ?? event.place;
    for (const shot of present([event.shots, event.shot]).flat()) {
      scene.lines.push({
        hexes: [this.counters.get(shot.unit)?.hex, target],
        colour: SHOT_COLOUR,
        kind: "shot",
      });
    }
    const before = this.counters.get(unit);
    this.moveCounters(event, changes);
    const after = this.counters.get(unit);
    if (event.event === "Moved") {
      insist(after && after.hex === event.hex);
      const trail = scene.lines.find((line) => line.unit === unit);
      if (trail) trail.hexes.push(event.hex);
      else scene.lines.push({ unit, hexes: [event.origin, event.hex], colour: after.colour });
    } else if (event.event === "Placed") {
      const { id, hex } = /** @type {PlacedUnit} */ (event.unit);
      insist(!hex || this.counters.get(id)?.hex === hex);
    } else if (event.event === "Destroyed") {
      insist(!after);
      scene.tags.push([event.hex, `\u2715 ${unit}`]);
    } else if (event.event === "Launched") {
      this.flight = [before?.hex];
    } else if (event.event === "Flew") {
      insist(this.flight && event.path);
      this.flight = [...this.flight, ...event.path];
      scene.lines.push({ hexes: this.flight, colour: MISSILE_COLOUR });
    } else if (event.roll || event.shots || event.event === "Detonated") {
      scene.shades.push([target, "foe"]);
    }
  }
}
