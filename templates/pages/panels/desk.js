// The desk: it keeps the draft, asks the referee after each tap, and shows the answer. It knows no rules.

/** @import { Board } from "common/board.js" */
/** @import { Child } from "common/elements.js" */
/** @import { Answer, Choice, Pick, Referee } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
import { MISSILE_COLOUR, SHOT_COLOUR } from "common/board.js";
import { put } from "common/elements.js";
import { buttonById, byId, makePanelTall } from "common/page.js";
import { shown } from "panels/blocks.js";
import { agreed, DOUBLE_TAP_MS, tell } from "panels/dialogs.js";
import { Draft } from "panels/draft.js";
import { onChangeElsewhere } from "panels/storage.js";

const SLOW_DOUBLE_TAP_MS = 600; // for a button that sends, which is often in the same place again
const TALL = ["standing", "forces", "aims"];
const LONG_SUBTITLE = 42; // characters
const NEAR = 4; // the hexes around a unit that are brought into view with it

export class Desk {
  draft = new Draft("");
  /** @type {Answer | null} */
  answer = null;
  colour = "#1c1a17"; // of the reader's moves
  asked = 0; // counts the questions, so that a late answer is not shown
  lastTap = { on: "", at: 0 };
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
    byId("drop").onclick = () => this.pick([]);
    for (const id of /** @type {const} */ (["main", "end"])) {
      byId(id).onclick = () => {
        const choice = this.answer?.[id];
        if (this.isSingle(id, choice?.sends && SLOW_DOUBLE_TAP_MS)) this.tap(choice);
      };
    }
    addEventListener("keydown", (event) => this.key(event));
    onChangeElsewhere((name) => {
      if (name !== this.draft.name) return;
      this.draft.read();
      if (!this.busy) this.work(() => this.ask());
    });
  }

  /** @returns {string[]} */
  get lines() {
    return this.draft.now.lines;
  }

  /** @returns {boolean} */
  get busy() {
    return byId("desk").getAttribute("aria-busy") === "true" || !!byId("desk").hidden;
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

  /** @param {Pick} pick */
  pick(pick) {
    this.tap({ label: "", pick });
  }

  /** @returns {void} */
  undo() {
    if (this.busy || !this.draft.past.length) return;
    this.onTap();
    this.draft.undo();
    this.work(() => this.ask());
  }

  /** @param {Hex} hex */
  tapHex(hex) {
    if (this.isSingle(hex)) this.tap(this.answer?.taps[hex] ?? { label: hex, pick: ["hex", hex] }, true);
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
   * @param {Choice | null | undefined} choice
   * @param {boolean} onMap
   */
  tap(choice, onMap = false) {
    if (!choice || this.busy) return;
    this.onTap(choice);
    if (choice.off) tell(choice.label, choice.detail ?? "That cannot be done now.");
    else this.work(() => this.take(choice, onMap));
  }

  /**
   * No tap is taken until the work is done, since it would be a tap on an answer that is out of date.
   * @param {() => Promise<void>} job
   * @returns {Promise<void>}
   */
  async work(job) {
    byId("desk").setAttribute("aria-busy", "true");
    try {
      await job();
    } finally {
      byId("desk").setAttribute("aria-busy", "false");
    }
  }

  /**
   * @param {Choice} choice
   * @param {boolean} onMap
   * @returns {Promise<void>}
   */
  async take({ label, add = [], drop = [], pick = [], phase, sends, warnings = [] }, onMap = false) {
    const { draft } = this;
    const lines = [...this.lines.filter((_, n) => !drop.includes(n)), ...add];
    const goesOn = !warnings.length || (await agreed(`${label}?`, warnings, label));
    if (draft !== this.draft) return this.ask(); // the position changed while the player thought
    if (goesOn && !sends) draft.become({ lines, pick, phase: phase ?? draft.now.phase });
    else if (goesOn && sends && (await this.referee.send(sends === "aside" ? add : lines, sends))) {
      this.draft.now = { ...this.draft.now, pick };
    }
    return this.ask(onMap);
  }

  /**
   * @param {boolean} onMap The player has just tapped the map, so it stays where it is if it can.
   * @returns {Promise<void>}
   */
  async ask(onMap = false) {
    const number = ++this.asked;
    const answer = await this.referee.answer(this.draft.now);
    if (number !== this.asked) return;
    if (answer.now) {
      this.draft.now = { ...this.draft.now, pick: [] };
      return this.take(answer.now);
    }
    if (answer.idle) this.draft.now = { ...this.draft.now, pick: [] };
    const before = this.answer;
    this.answer = answer;
    this.showBoard(answer, onMap);
    this.showPanel(answer, answer.title === before?.title || answer.subtitle === before?.subtitle);
    this.onShow();
  }

  /**
   * @param {Answer} answer
   * @param {boolean} onMap
   */
  showBoard({ faces, shades, paths, counters, tags, focus, taps }, onMap) {
    const { board } = this;
    const colours = { move: this.colour, second: this.colour, shot: SHOT_COLOUR, missile: MISSILE_COLOUR };
    makePanelTall(TALL.includes(this.draft.now.pick[0]));
    board.addFaces(faces);
    board.draw({
      shades: Object.entries(shades),
      lines: paths.map((path) => ({ ...path, colour: colours[path.kind] })),
      counters,
      tags: Object.entries(tags),
    });
    const near = Object.keys(taps).filter((hex) => focus[0] && board.grid.distance(hex, focus[0]) <= NEAR);
    const open = Object.keys(shades).filter((hex) => shades[hex] === "open");
    // Hexes that are to be tapped must be big enough for a finger.
    const wanted = focus.length ? focus : open.length && onMap ? [this.lastTap.on] : open;
    if (onMap || !focus.length) board.viewport.comeCloser(board.grid.points(wanted));
    else board.reveal(focus.length === 1 ? [...focus, ...near] : focus);
    if (!onMap) board.point(focus[0]);
  }

  /**
   * @param {Answer} answer
   * @param {boolean} same It is the same panel with other settings, so it keeps its scrolling and its focus.
   */
  showPanel({ title, subtitle, blocks, phase, main, end }, same) {
    const [panel, { pick }] = [byId("panel"), this.draft.now];
    /** @type {(selector: string) => HTMLElement[]} */
    const all = (selector) => /** @type {HTMLElement[]} */ ([...panel.querySelectorAll(selector)]);
    const focused = all("button").findIndex((one) => one.matches(":focus"));
    const [top, lefts] = [panel.scrollTop, all(".strip").map((strip) => strip.scrollLeft)];
    put("title", title);
    put("subtitle", subtitle);
    byId("subtitle").classList.toggle("long", subtitle.length > LONG_SUBTITLE);
    put(
      "panel",
      !pick.length && this.atRest(),
      blocks.map((block) => shown(block, (choice) => this.tap(choice))),
    );
    panel.scrollTop = same ? top : 0;
    for (const [n, strip] of all(".strip").entries()) {
      const on = strip.querySelector('[aria-pressed="true"]');
      const hidden = on instanceof HTMLElement && on.offsetLeft + on.offsetWidth > strip.clientWidth;
      strip.scrollLeft = same ? (lefts[n] ?? 0) : hidden ? on.offsetLeft - strip.clientWidth / 2 : 0;
    }
    if (focused >= 0) ((same && all("button")[focused]) || byId("window")).focus({ preventScroll: true });
    byId("drop").hidden = !pick.length;
    buttonById("undo").disabled = !this.draft.past.length;
    this.label("main", main, main?.tone === "harm" ? "bad" : main?.sends || main?.tone === "go" ? "go" : "");
    this.label("end", end, (phase === "setup" || !pick.length) && !main && !end?.off ? "go" : "");
  }

  /**
   * @param {string} id
   * @param {Choice | null} choice
   * @param {string} look
   */
  label(id, choice, look) {
    const button = buttonById(id);
    put(id, choice?.label);
    button.disabled = !choice;
    button.className = look;
    button.setAttribute("aria-disabled", `${!!choice?.off}`);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (typing || repeat || document.querySelector("dialog[open]")) return;
    if (ctrlKey || metaKey || altKey) return void (key === "z" && this.undo());
    if (key === "Escape") this.pick([]);
    const id = { u: "undo", n: "main", e: "end", "+": "closer", "=": "closer", "-": "further" }[key];
    if (id && !this.busy) byId(id).click();
  }
}
