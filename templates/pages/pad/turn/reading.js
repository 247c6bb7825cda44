// Reading a turn's draft as the judge will: phase by phase, and each phase's lines in the order written.

/** @import { Choice, Phase } from "types/answers.js" */
/** @import { Entry } from "types/turn.js" */
import { data } from "pad/data.js";
import { changing, ordersIn, placeFor } from "pad/lines.js";
import { followAttack } from "pad/turn/attacks.js";
import { followLaunch } from "pad/turn/flights.js";
import { endMoves, followErrand, followMove, mayRun } from "pad/turn/moves.js";
import { Position } from "pad/turn/position.js";
import { ownUnits, PHASES, phases } from "pad/turn/tables.js";

/**
 * @param {string} line
 * @returns {Phase}
 */
function phaseOf(line) {
  if (line.startsWith("speed ")) return data.phase;
  return /^(fire|launch) /.test(line) ? "fire" : line.startsWith("second ") ? "second movement" : "movement";
}

export class TurnReading {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<Phase, Position>} */
  positions = new Map(); // after each phase's lines
  /** @type {string[]} */
  faults = [];

  /** @param {string[]} lines */
  constructor(lines) {
    const { orders, late } = ordersIn(lines);
    this.lines = lines;
    this.last = new Position();
    for (const phase of phases) {
      this.last.begin(phase);
      for (const [n, line] of orders) {
        if (phaseOf(line) !== phase || this.entries.at(-1)?.lines.includes(n)) continue;
        const trial = this.last.copy();
        const found = this.follow(trial, n);
        if (!found) continue;
        this.entries.push({ lines: [n], units: [], phase, doubtful: trial.doubtful, ...found });
        this.last = trial;
      }
      this.positions.set(phase, this.last);
      this.last = this.last.copy();
      if (phase !== "fire") this.faults.push(...endMoves(this.last));
    }
    // A change of speed is the last thing in a turn, wherever it is written.
    this.entries = this.entries.filter((entry) => {
      if (!this.changesSpeed(entry)) return true;
      const trial = this.last.copy();
      trial.relyOn(...entry.units);
      entry.doubtful = trial.doubtful;
      return !trial.gone.has(entry.units[0]);
    });
    const read = new Set(this.entries.flatMap((entry) => entry.lines));
    this.unread = [...orders.map(([n]) => n).filter((n) => !read.has(n)), ...late];
  }

  /**
   * @param {Entry} entry
   * @returns {boolean}
   */
  changesSpeed(entry) {
    return entry.lines.every((n) => this.lines[n].startsWith("speed "));
  }

  /**
   * @param {Position} position
   * @param {number} n
   * @returns {Partial<Entry> | undefined}
   */
  follow(position, n) {
    const line = this.lines[n];
    if (line.startsWith("launch ")) return followLaunch(position, line) ? { odds: "" } : undefined;
    if (line.startsWith("fire ")) {
      const odds = followAttack(position, line);
      return odds === undefined ? undefined : { odds };
    }
    for (const unit of ownUnits) {
      const errand = unit.errands?.find(({ lines }) => lines.every((one, k) => one === this.lines[n + k]));
      if (!errand || !mayRun(position, unit, errand)) continue;
      followErrand(position, unit, errand);
      return { units: [unit.id], lines: errand.lines.map((_, k) => n + k) };
    }
    const units = followMove(position, line.replace(/^second /, ""));
    // Below a unit's fire, the judge cannot tell which of its moves is meant.
    const above =
      position.phase === "movement" ? this.lines.slice(0, n).filter((one) => one.startsWith("fire ")) : [];
    const fired = above.flatMap((one) => one.split(" at ")[0].split(/,? /));
    return units && !units.some((id) => fired.includes(id)) ? { units } : undefined;
  }

  /**
   * @param {Phase} phase
   * @returns {Position}
   */
  after(phase) {
    return this.positions.get(phase) ?? this.last;
  }

  /**
   * Where a new line of this phase goes.
   * @param {Phase} phase
   * @returns {number}
   */
  place(phase) {
    const own = this.entries.filter((entry) => entry.phase === phase).flatMap((entry) => entry.lines);
    const later = placeFor(this.lines, (line) => PHASES.indexOf(phaseOf(line)) > PHASES.indexOf(phase));
    return Math.max(later, ...own.map((n) => n + 1));
  }

  /**
   * @param {Choice} choice
   * @param {() => string[]} edit
   * @returns {Choice}
   */
  change(choice, edit) {
    return changing(this, (lines) => new TurnReading(lines), edit, choice);
  }

  /**
   * @param {Choice} choice
   * @param {Phase} phase
   * @param {string[]} added
   * @returns {Choice}
   */
  adding(choice, phase, ...added) {
    return this.change(choice, () => this.lines.toSpliced(this.place(phase), 0, ...added));
  }
}
