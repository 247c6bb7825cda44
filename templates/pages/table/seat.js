// One side's seat: the game as the judge last told it, and the steps that led there.

import { recall, remember } from "panels/storage.js";
/** @import { Seat as SeatData, SeenStep } from "types/seat.js" */
import { StepScenes } from "steps/scenes.js";
import { Connection } from "table/connection.js";

const KEPT_STEPS = 400;

export class Seat {
  /** @type {SeenStep[]} */
  steps = [];
  /** @type {Record<string, string>} */
  faces = {};
  board = "";
  counts = { entries: 0, talk: 0 }; // see `seen`
  salt = crypto.getRandomValues(new BigUint64Array(2)).reduce((text, n) => text + n.toString(36), "");

  /**
   * @param {Connection} connection
   * @param {SeatData} data
   */
  constructor(connection, data) {
    this.connection = connection;
    this.data = data;
    this.take(data);
  }

  /**
   * @param {string} token
   * @returns {Promise<Seat>}
   */
  static async open(token) {
    const connection = new Connection(token);
    return new Seat(connection, await connection.json("table"));
  }

  /** @returns {{key: string, mark: string}} */
  get position() {
    return { key: `${this.connection.address.pathname} ${this.data.side}`, mark: this.data.mark };
  }

  /** @returns {Promise<void>} */
  async refresh() {
    this.take(await this.connection.json(`table?since=${this.data.entries}&ground=${this.data.ground}`));
  }

  /** @param {SeatData} data */
  take(data) {
    const scenes = new StepScenes(data.map, data.before);
    const steps = data.told.flatMap(({ seq, own, events, steps }) => {
      const first = scenes.counters;
      const made = scenes.add(events, steps);
      return made.map((step, n) => ({ ...step, seq, own, before: n ? made[n - 1].scene.counters : first }));
    });
    const older = this.steps.filter(({ seq }) => seq < (data.told[0]?.seq ?? data.entries));
    this.steps = [...older, ...steps].slice(-KEPT_STEPS);
    this.data = data;
    this.board = data.board ?? this.board;
    Object.assign(this.faces, data.faces);
  }

  /** @returns {SeenStep[]} What the others did after this side's last turn. */
  get enemyTurn() {
    const end = this.steps.findLastIndex((step) => !step.own && step.events.length) + 1;
    const played = this.steps.slice(0, end).findLastIndex((step) => step.own && !isTalk(step));
    return this.steps.slice(played + 1, end).filter((step) => !step.own && step.seq > 0);
  }

  /** @returns {SeenStep | undefined} The last step, if it is an offer, an answer to one, or a ruling. */
  get notice() {
    const last = this.steps.at(-1);
    return last?.seq && !last.events.length ? last : undefined;
  }

  /**
   * @param {string} act
   * @returns {boolean}
   */
  may(act) {
    return this.data.acts.some(([open]) => open === act);
  }

  /**
   * Reads a count that this browser keeps of what the player has seen, and raises it if `now` is given.
   * @param {"entries" | "talk"} what
   * @param {number} [now]
   * @returns {number}
   */
  seen(what, now) {
    const name = `${this.position.key} ${this.data.key} ${what}`;
    const before = Math.max(recall(name) ?? 0, this.counts[what]);
    this.counts[what] = now ?? before;
    if (now !== undefined) remember(name, now);
    return before;
  }
}

/** @type {(step: SeenStep) => boolean} */
export const isTalk = ({ events }) =>
  events.length > 0 && events.every(({ event }) => event === "Said" || event === "StandingSet");
