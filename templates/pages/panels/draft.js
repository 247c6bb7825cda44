// A draft and its earlier forms, kept in the browser so that they outlast a reload and are shared by tabs.

/** @import { Question } from "types/answers.js" */
import { forget, recall, remember } from "panels/storage.js";

/** @type {Question} */
const EMPTY = { lines: [], pick: [], phase: null };

export class Draft {
  /** @type {Question[]} */
  past = [];
  now = EMPTY;

  /** @param {string} name Of the game, the side and the position. */
  constructor(name) {
    this.name = name;
    this.read();
  }

  /** @returns {void} */
  read() {
    /** @type {{past: Question[], now: Question} | undefined} */
    const kept = recall(this.name);
    ({ past: this.past, now: this.now } = kept ?? { past: [], now: EMPTY });
  }

  /** @param {Question} next If its orders differ, `undo` will bring back the present ones. */
  become(next) {
    /** @type {(one: Question) => string} */
    const orders = ({ lines, phase }) => JSON.stringify([lines, phase]);
    const changed = orders(next) !== orders(this.now);
    if (changed) this.past.push(this.now);
    this.now = next;
    if (changed) this.write();
  }

  /** @returns {void} */
  undo() {
    this.now = this.past.pop() ?? this.now;
    this.write();
  }

  /** @returns {void} */
  write() {
    if (this.past.length) remember(this.name, { past: this.past, now: this.now });
    else forget(this.name);
  }
}
