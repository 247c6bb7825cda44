// The position after some of a draft's lines: where each unit is, what it has done, and what hangs on a die.

/** @import { Path, Phase } from "types/answers.js" */
/** @import { Hex, MaybeHex } from "types/map.js" */
/** @import { Arm, Piece, Route, Target } from "types/turn.js" */
import { present } from "common/lists.js";
import { data, grid } from "pad/data.js";
import { gunnery, missiles, units, unitsById, walks } from "pad/turn/tables.js";

export class Position {
  /** @type {Phase} */
  phase = data.phase;
  hexes = new Map(units.map(({ id, hex }) => [id, hex]));
  carriers = new Map(units.map(({ id, riding }) => [id, riding]));
  /** @type {Map<string, Route>} */
  routes = new Map();
  moved = new Set(units.filter((unit) => unit.moved).map(({ id }) => id)); // in this phase
  /** @type {Set<string>} */
  gone = new Set(); // units, and the names of targets
  unsure = new Set(units.filter((unit) => unit.risky).map(({ id }) => id)); // units, targets and hexes
  /** @type {Map<string | Arm, number>} */
  counts = new Map(); // an arm's shots, a target's losses, a hex's stage, and so on
  /** @type {{from: string, hexes: Hex[]}[]} */
  flights = [];
  /** @type {Path[]} */
  paths = [];
  /** @type {Map<string, Path>} */
  trails = new Map();
  /** @type {Map<Hex, string>} */
  tags = new Map();
  /** @type {string[]} */
  drifts = []; // what depends on a die, though no line orders it
  doubtful = false; // the line being followed depends on a die

  /** @returns {Position} */
  copy() {
    const fields = Object.entries(this).map(([name, value]) => {
      const kind = [Map, Set].find((kind) => value instanceof kind);
      return [name, kind ? Reflect.construct(kind, [value]) : Array.isArray(value) ? [...value] : value];
    });
    return Object.assign(Object.create(Position.prototype), Object.fromEntries(fields), { doubtful: false });
  }

  /** @param {Phase} phase */
  begin(phase) {
    if (phase === this.phase) return;
    this.phase = phase;
    this.moved.clear();
    for (const [id, route] of this.routes) this.routes.set(id, { ...route, pace: walks.fresh });
  }

  /**
   * Adds to one of the `counts`, and returns it.
   * @param {string | Arm} key
   * @returns {number}
   */
  count(key, more = 0) {
    const sum = (this.counts.get(key) ?? 0) + more;
    if (more) this.counts.set(key, sum);
    return sum;
  }

  /**
   * @param {MaybeHex} hex
   * @returns {Piece[]}
   */
  at(hex) {
    return units.filter(({ id }) => this.hexes.get(id) === hex && !this.gone.has(id));
  }

  /**
   * @param {string} id
   * @returns {string[]}
   */
  riders(id) {
    return [...this.carriers].filter(([, carrier]) => carrier === id).map(([rider]) => rider);
  }

  /**
   * @param {string} id
   * @returns {Piece | undefined}
   */
  carrier(id) {
    return unitsById.get(this.carriers.get(id) ?? "");
  }

  /**
   * Puts a unit and its riders in a hex, or out of the game.
   * @param {string} id
   * @param {Hex | null} hex
   */
  put(id, hex) {
    for (const one of [id, ...this.riders(id)]) {
      this.hexes.set(one, hex);
      if (!hex) this.gone.add(one);
    }
  }

  /**
   * @param {string} id
   * @param {MaybeHex[]} hexes From the one that the unit was in.
   */
  trace(id, [from, ...onward]) {
    const kind = this.phase === "movement" ? "move" : "second";
    const before = this.trails.get(`${kind} ${id}`)?.hexes ?? [from];
    this.trails.set(`${kind} ${id}`, { hexes: present([...before, ...onward]), kind });
  }

  /**
   * From here on, a die decides what has become of this unit, its riders and the rest of its train.
   * @param {string} id
   */
  doubt(id) {
    for (const one of units.filter((unit) => unit.id.split(" ")[0] === id.split(" ")[0])) {
      for (const name of [one.id, ...this.riders(one.id)]) this.unsure.add(name);
    }
  }

  /**
   * The line being followed depends on these units, targets or hexes.
   * @param {string[]} names
   */
  relyOn(...names) {
    /** @type {(hex: MaybeHex) => boolean} */
    const blasted = (hex) =>
      !!hex &&
      grid.centres.has(hex) &&
      this.flights.some(({ hexes }) => hexes.some((one) => grid.distance(one, hex) <= missiles.blast));
    this.doubtful ||= names.some((name) => this.unsure.has(name) || blasted(this.hexes.get(name) ?? name));
  }

  /**
   * Takes hits, treads or structure points from a target. Returns whether it is then sure to be gone.
   * @param {Target} target
   * @param {number} loss The most that it could be.
   * @param {boolean} sure
   * @returns {boolean}
   */
  hurt({ name, left, part, unit }, loss, sure) {
    const chancy = this.count(`${name} rolls`, sure ? 0 : 1);
    if (this.count(`${name} losses`, loss) < left) return false;
    if (!chancy) this.gone.add(part ? name : unit);
    else if (part) this.unsure.add(name);
    else this.doubt(unit);
    return !chancy;
  }

  /**
   * The groups that the target's name may now mean.
   * @param {Target} target
   * @returns {Target["stages"][number]}
   */
  groups({ stages, unit }) {
    return stages[Math.min(this.count(unitsById.get(unit)?.hex ?? ""), stages.length - 1)];
  }

  /**
   * An Ogre has driven over the infantry in this hex.
   * @param {Hex} hex
   */
  wear(hex) {
    this.tags.set(hex, `\u2212${this.count(hex, 1)}`);
    for (const target of gunnery.targets) if (!this.groups(target).length) this.put(target.unit, null);
  }
}
