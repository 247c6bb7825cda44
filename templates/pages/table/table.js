// The table: it stands between the desk and the judge, and keeps up with the game.

/** @import { Answer, Question } from "types/answers.js" */
/** @import { SeenStep } from "types/seat.js" */
/** @import { Seat } from "table/seat.js" */
import { Board } from "common/board.js";
import { parsedSvg } from "common/elements.js";
import { byId, find } from "common/page.js";
import { Desk } from "panels/desk.js";
import { agreed, closeSheet, tell } from "panels/dialogs.js";
import { pause, Refused } from "table/connection.js";
import { hideResult, playBack, showResult } from "table/playback.js";
import { isTalk } from "table/seat.js";

const LOOK_MS = 2000;
const EAGER_LOOK_MS = 300; // while the computer thinks
const UNSEEN_LOOK_MS = 20000;
const OVERVIEW_SCALE = 0.43;

export class Table {
  /** @type {() => void} */
  onChange = () => {};
  /** @type {Seat | null} */
  facing = null; // the seat that the map was last turned to
  skipping = false; // the player has skipped a turn that the computer is still playing

  /** @param {Seat[]} seats More than one if the players share a screen. */
  constructor(seats) {
    this.seats = seats;
    this.seat = seats.find(({ data }) => data.awaited) ?? seats[0];
    byId("window").append(...parsedSvg(this.seat.board));
    this.ground = this.seat.data.ground;
    this.board = new Board(this.seat.data.map);
    this.desk = new Desk(this.board, this);
    this.desk.onTap = (choice) => choice?.sends !== undefined || hideResult();
  }

  /** @returns {Promise<never>} */
  async run() {
    await this.desk.work(async () => {
      await this.curtain();
      // A roll may have been played just as the page was closed.
      const [seen, last] = [this.seat.seen("entries"), this.seat.steps.findLast(isEventful)];
      await this.show();
      await this.desk.ask();
      if (seen && last?.own && last.seq >= seen) showResult(this.board, last);
    });
    for (;;) {
      const wait = document.hidden ? UNSEEN_LOOK_MS : this.seat.data.computer_plays ? EAGER_LOOK_MS : LOOK_MS;
      await Promise.race([pause(wait), cameBack()]);
      if (this.desk.busy) continue;
      const { seat } = this;
      const known = seat.data.head;
      const { head } = await seat.connection.json("head");
      if (head === known || known !== seat.data.head || this.desk.busy) continue;
      await this.desk.work(async () => {
        await this.catchUp();
        await this.desk.ask(null);
      });
    }
  }

  /**
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  async answer(question) {
    const { data, connection } = this.seat;
    try {
      /** @type {Answer} */
      const answer = await connection.json("choices", { ...question, head: data.head });
      if (answer.title) return answer;
      if (data.result) return { ...answer, title: data.headline, subtitle: data.result, blocks: [] };
      const title = data.computer_plays ? "The computer is thinking\u2026" : data.headline;
      return { ...answer, title, subtitle: data.deadline ? `Deadline: ${data.deadline}` : "" };
    } catch (error) {
      if (isRefusal(error, 409)) await this.catchUp();
      else if (isRefusal(error, 400) && question.pick.length) this.desk.hold([]);
      else throw error;
      return this.answer(this.desk.draft.now);
    }
  }

  /**
   * @param {string[]} lines
   * @param {"part" | "turn" | "aside"} how
   * @returns {Promise<boolean>}
   */
  async send(lines, how) {
    const { seat } = this;
    const { head, mark, wants_salt } = seat.data;
    const salted = how === "aside" || !wants_salt || lines.some((line) => /^\s*salt\b/i.test(line));
    const orders = [...(salted ? [] : [`salt ${seat.salt}`]), ...lines, ...(how === "part" ? ["pause"] : [])];
    try {
      await seat.connection.json("submit", { orders: orders.join("\n"), head });
    } catch (error) {
      if (isRefusal(error, 413, 422)) {
        await tell("The judge cannot take that", error.message, "Nothing was played.");
        return false;
      }
      if (!isRefusal(error, 409)) throw error;
      await this.catchUp(error.repeated);
      const landed = error.repeated && seat.data.told.some(({ own }) => own);
      if (landed || (seat.data.mark !== mark && how !== "aside")) return landed;
      return this.send(lines, how); // only talk came between
    }
    await this.catchUp(true);
    return true;
  }

  /**
   * Offers, accepts or declines a draw or an undo.
   * @param {string} act
   * @returns {Promise<{token?: string}>}
   */
  async act(act) {
    let done = {};
    await this.desk.work(async () => {
      try {
        done = await this.seat.connection.json("act", { act, head: this.seat.data.head });
        if ("token" in done) this.seat.connection.token = `${done.token}`;
        if (act.startsWith("offer")) await this.agreeAtOneScreen(`accept ${act.split(" ")[1]}`);
      } catch (error) {
        if (!isRefusal(error, 409, 422)) throw error;
        if (!error.repeated) await tell("Nothing was changed", error.message);
      }
      await this.catchUp();
      await this.desk.ask();
    });
    return done;
  }

  /**
   * Players at one screen have all seen the question, so an offer is accepted for the others at once.
   * @param {string} act
   * @returns {Promise<void>}
   */
  async agreeAtOneScreen(act) {
    for (const seat of this.seats.filter((seat) => seat !== this.seat)) {
      await seat.refresh();
      if (seat.may(act)) await seat.connection.json("act", { act, head: seat.data.head });
    }
  }

  /**
   * @param {boolean} sent The page has just sent a sheet, and shows what came of it.
   * @returns {Promise<void>}
   */
  async catchUp(sent = false) {
    const { seat } = this;
    const from = seat.data.entries;
    await seat.refresh();
    this.dress();
    const own = sent ? seat.steps.filter((step) => step.own && step.seq >= from && isEventful(step)) : [];
    const passes = this.seats.length > 1 && !seat.data.awaited && !seat.data.result;
    // The next player at the screen must not see a step as this side knows it.
    const card = own.length === 1 && !passes ? own[0] : undefined;
    if (own.length && !card) await this.play(own);
    if (own.length) showResult(this.board, own[own.length - 1]);
    if (passes) await this.passOn();
    await this.show(card);
  }

  /**
   * At one screen, turns to the seat that is awaited.
   * @returns {Promise<void>}
   */
  async passOn() {
    const others = this.seats.filter((seat) => seat !== this.seat);
    await Promise.all(others.map((seat) => seat.refresh()));
    const next = others.find(({ data }) => data.awaited);
    if (!next) return;
    this.seat = next;
    if (!next.data.has_secrets) next.seen("entries", next.data.entries);
    await this.curtain();
  }

  /**
   * Hides a game with secrets until its next player has the screen.
   * @returns {Promise<void>}
   */
  async curtain() {
    const { side, has_secrets, result } = this.seat.data;
    if (this.seats.length < 2 || !has_secrets || result) return;
    hideResult();
    closeSheet();
    this.desk.clear();
    document.body.classList.add("curtained");
    const words = [`Only ${side} should see the screen now.`];
    while (!(await agreed(`Pass the game to ${side}`, words, `I am ${side}`, "")));
    document.body.classList.remove("curtained");
  }

  /**
   * Plays back what the player has not yet seen, and turns the desk to the present position.
   * @param {SeenStep} [result] The player's own roll, which goes first if more has happened since.
   * @returns {Promise<void>}
   */
  async show(result) {
    const { seat } = this;
    this.dress();
    const from = seat.seen("entries");
    const unseen = worthWatching(seat, from);
    if (unseen.length && !this.skipping) await this.watch(result ? [result, ...unseen] : unseen);
    this.skipping = seat.data.computer_plays && (this.skipping || unseen.length > 0);
    if (from && seat.notice && seat.notice.seq >= from) showResult(this.board, seat.notice);
    seat.seen("entries", seat.data.entries);
    if (this.facing !== seat || unseen.length) this.board.reveal(seat.data.front, OVERVIEW_SCALE);
    this.facing = seat;
    this.desk.turnTo(seat.position);
  }

  /**
   * Plays steps back. If the computer is still playing, its later rolls join the same playback.
   * @param {SeenStep[]} steps
   * @returns {Promise<void>}
   */
  async watch(steps) {
    const { seat } = this;
    const played = this.play(steps, () => seat.data.computer_plays).then(() => "over");
    while (seat.data.computer_plays && !(await Promise.race([played, pause(EAGER_LOOK_MS)]))) {
      if ((await seat.connection.json("head")).head === seat.data.head) continue;
      const from = seat.data.entries;
      await seat.refresh();
      this.dress();
      steps.push(...worthWatching(seat, from));
    }
    await played;
  }

  /**
   * @param {SeenStep[]} steps
   * @param {() => boolean} [coming] See `playBack`.
   * @returns {Promise<void>}
   */
  async play(steps, coming) {
    await playBack(this.board, steps, coming);
    this.desk.deafenBar();
  }

  /** @returns {void} */
  dress() {
    const { data, board, faces } = this.seat;
    if (this.ground !== data.ground) {
      const [fresh] = parsedSvg(board);
      for (const id of ["#terrain", "#ground"]) find(id, Element).replaceWith(fresh.querySelector(id) ?? "");
      this.ground = data.ground;
    }
    this.board.addFaces(faces);
    this.desk.colour = this.board.colours.get(data.side) ?? this.desk.colour;
    this.onChange();
  }
}

/**
 * @param {unknown} error
 * @param {number[]} statuses
 * @returns {error is Refused}
 */
function isRefusal(error, ...statuses) {
  return error instanceof Refused && statuses.includes(error.status);
}

/**
 * Whether a step of the player's own holds anything that the draft did not already show.
 * @param {SeenStep} step
 * @returns {boolean}
 */
const isEventful = ({ dice, events }) =>
  dice.length > 0 || events.some(({ event }) => !FORESEEN.includes(event));

/**
 * A set-up is better seen whole on the map than told piece by piece.
 * @param {SeenStep} step
 * @returns {boolean}
 */
const isSetUp = (step) => step.title.startsWith("Set-up") && !step.dice.length;

/** @type {(seat: Seat, from: number) => SeenStep[]} */
const worthWatching = (seat, from) =>
  seat.enemyTurn.filter((step) => step.seq >= from && !isTalk(step) && !isSetUp(step));

const FORESEEN = [
  ...["Played", "Paused", "PhaseBegan", "TurnBegan", "SetupBegan", "Said", "StandingSet", "MarkerSet"],
  ...["Moved", "Placed", "MineLaid"],
];

/** @returns {Promise<unknown>} Resolves when the player comes back to the page, or the network does. */
function cameBack() {
  return new Promise((resolve) => {
    document.onvisibilitychange = resolve;
    window.ononline = resolve;
  });
}
