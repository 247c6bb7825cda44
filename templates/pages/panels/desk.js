// The desk: it keeps the draft, asks the referee after each tap, and shows the answer. It knows no rules.

/** @import { Board } from "common/board.js" */
/** @import { Child } from "common/elements.js" */
/** @import { Answer, Choice, Pick, Referee } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
import { buttonById, byId, find, makePanelTall } from "common/page.js";
import { shown } from "panels/blocks.js";
import { agreed, DOUBLE_TAP_MS, tell } from "panels/dialogs.js";
import { Draft } from "panels/draft.js";
import { frame, showBar, showPanel, showScene } from "panels/showing.js";
import { onChangeElsewhere } from "panels/storage.js";

const SLOW_DOUBLE_TAP_MS = 600; // for a button that sends, which is often in the same place again
const TALL = ["standing", "forces", "aims"];

export class Desk {
  draft = new Draft("");
  /** @type {Answer | null} */
  answer = null;
  colour = "#1c1a17"; // of the reader's moves
  jobs = 0; // begun or waiting
  queue = Promise.resolve();
  mapJobs = 0; // those of `jobs` that are taps on the map
  lastTap = { on: "", at: 0 };
  barDeafUntil = 0;
  /** @type {() => Child} */
  atRest = () => null; // what the page adds to the panel while nothing is in hand
  /** @type {(choice?: Choice) => void} */
  onTap = () => {};
  /** @type {() => void} */
  onShow = () => {};

  /**
   * @param {Board} board
   * @param {Referee} referee
   */
  constructor(board, referee) {
    this.board = board;
    this.referee = referee;
    board.onTap = (hex) => this.tapHex(hex);
    byId("undo").onclick = () => this.undo();
    byId("drop").onclick = () => this.tap({ label: "" });
    for (const id of /** @type {const} */ (["main", "end"])) {
      byId(id).onclick = () => {
        const choice = this.answer?.[id];
        const heard = performance.now() > this.barDeafUntil;
        if (heard && this.isSingle(id, choice?.sends && SLOW_DOUBLE_TAP_MS)) this.tap(choice);
      };
    }
    addEventListener("keydown", (event) => this.key(event));
    onChangeElsewhere((name) => {
      if (name !== this.draft.name) return;
      this.draft.read();
      this.work(() => this.ask(null));
    });
  }

  /** @returns {string[]} */
  get lines() {
    return this.draft.now.lines;
  }

  /** @returns {boolean} */
  get busy() {
    return this.jobs > 0;
  }

  /**
   * Takes up the draft for this position. If the position is the same, what is in hand stays there.
   * @param {{key: string, mark: string}} position
   */
  turnTo({ key, mark }) {
    if (this.draft.name !== `${key} ${mark}`) this.draft = new Draft(`${key} ${mark}`);
  }

  /**
   * @param {{key: string, mark: string}} position
   * @returns {Promise<void>}
   */
  open(position) {
    this.turnTo(position);
    return this.work(() => this.ask());
  }

  /**
   * @param {string[]} lines
   * @returns {Promise<void>}
   */
  rewrite(lines) {
    this.draft.become({ lines, pick: [], phase: null });
    return this.work(() => this.ask());
  }

  /** Takes everything off the board and the panel. */
  clear() {
    this.answer = null;
    this.board.clear();
    showPanel("", "", null, false);
    showBar(null, null, true);
  }

  /** The bar has just come back under a finger that was meant for something else. */
  deafenBar() {
    this.barDeafUntil = performance.now() + SLOW_DOUBLE_TAP_MS;
  }

  /** @returns {void} */
  undo() {
    if (this.busy || !this.draft.past.length) return;
    this.onTap();
    this.draft.undo();
    this.work(() => this.ask());
  }

  /**
   * A unit and its hex may be tapped faster than the judge answers, so one tap can wait for another.
   * @param {Hex} hex
   */
  tapHex(hex) {
    if (!this.isSingle(hex) || this.jobs > Math.min(this.mapJobs, 1)) return;
    this.board.point(hex);
    this.countMapJobs(1);
    this.work(() => {
      const held = this.answer?.held ?? [];
      return this.take(this.answer?.taps[hex] ?? { label: hex, pick: ["hex", hex, ...held] }, hex);
    }).finally(() => this.countMapJobs(-1));
  }

  /**
   * The tapped hex is marked until its answer comes.
   * @param {number} change
   */
  countMapJobs(change) {
    this.mapJobs += change;
    find("#cursor", Element).classList.toggle("waiting", this.mapJobs > 0);
  }

  /**
   * Whether a tap is meant. The second of a double tap would act on whatever the first one brought up.
   * @param {string} on
   * @param {number} within
   * @returns {boolean}
   */
  isSingle(on, within = DOUBLE_TAP_MS) {
    const [before, at] = [this.lastTap, performance.now()];
    if (on === before.on && at - before.at < within) return false;
    this.lastTap = { on, at };
    return true;
  }

  /**
   * A button does nothing while the desk is at work, since it belongs to an answer that is out of date.
   * @param {Choice | null | undefined} choice
   */
  tap(choice) {
    if (choice && !this.busy) this.work(() => this.take(choice));
  }

  /**
   * Jobs are done one at a time, in order.
   * @param {() => Promise<void>} job
   * @returns {Promise<void>}
   */
  work(job) {
    /** @type {(change: number) => void} */
    const count = (change) => {
      this.jobs += change;
      byId("desk").setAttribute("aria-busy", `${this.busy}`);
    };
    count(1);
    const done = this.queue.then(job).finally(() => count(-1));
    this.queue = done.catch(() => {});
    return done.then(); // a promise that nobody has caught, so that a fault is still reported
  }

  /**
   * @param {Choice} choice
   * @param {Hex} [tapped]
   * @returns {Promise<void>}
   */
  async take(choice, tapped) {
    const { label, add = [], drop = [], pick = [], phase, sends, warnings = [] } = choice;
    this.onTap(choice);
    if (choice.off) return void (await tell(label, choice.detail ?? "That cannot be done now."));
    const before = this.lines;
    const lines = [...before.filter((_, n) => !drop.includes(n)), ...add];
    const goesOn = !warnings.length || (await agreed(`${label}?`, warnings, label));
    if (!goesOn || before !== this.lines) return this.ask(null); // another tab may have played on meanwhile
    if (!sends) this.draft.become({ lines, pick, phase: phase ?? this.draft.now.phase });
    else if (await this.referee.send(sends === "aside" ? add : lines, sends)) this.hold(pick);
    return this.ask(tapped);
  }

  /** @param {Pick} pick */
  hold(pick) {
    this.draft.now = { ...this.draft.now, pick };
  }

  /**
   * @param {Hex | null} [tapped] See `frame`.
   * @returns {Promise<void>}
   */
  async ask(tapped) {
    const answer = await this.referee.answer(this.draft.now);
    if (answer.now || answer.idle) this.hold([]);
    if (answer.now) return this.take(answer.now);
    const [before, { pick }] = [this.answer, this.draft.now];
    const { title, subtitle, blocks } = answer;
    this.answer = answer;
    makePanelTall(TALL.includes(pick[0]));
    showScene(this.board, answer, this.colour);
    frame(this.board, answer, tapped);
    const contents = [!pick.length && this.atRest(), blocks.map((one) => shown(one, (it) => this.tap(it)))];
    showPanel(title, subtitle, contents, title === before?.title || subtitle === before?.subtitle);
    showBar(answer.main, answer.end, answer.phase === "setup" || !pick.length);
    byId("drop").hidden = !pick.length;
    buttonById("undo").disabled = !this.draft.past.length;
    this.onShow();
  }

  /** @param {KeyboardEvent} event */
  key({ key, target, ctrlKey, metaKey, altKey, repeat }) {
    const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (typing || repeat || document.querySelector("dialog[open]")) return;
    if (ctrlKey || metaKey || altKey) return void (key === "z" && this.undo());
    const ids = byId("desk").hidden
      ? { Escape: "skip", e: "skip", n: "step-on", u: "step-back" }
      : { Escape: "drop", e: "end", n: "main", u: "undo" };
    const id = { ...ids, "+": "closer", "=": "closer", "-": "further" }[key];
    if (id) byId(id).click();
  }
}
