// The menu, and the tall panels that it opens: the log, the orders as text, and the dice.

/** @import { Child } from "common/elements.js" */
/** @import { Table } from "table/table.js" */
/** @import { SeenStep } from "types/seat.js" */
import { html } from "common/elements.js";
import { find } from "common/page.js";
import { aside, button, row } from "common/widgets.js";
import { agreed, closeSheet, openSheet, tell } from "panels/dialogs.js";
import { skipPlayback, withDice } from "table/playback.js";

/** @type {Record<string, string>} */
const ACTS = {
  undo: "Take back a turn",
  "offer undo": "Ask for an undo",
  "offer undo mine": "Ask to undo my own orders",
  "accept undo": "Agree to the undo",
  "decline undo": "Decline the undo",
  "offer draw": "Offer a draw",
  "accept draw": "Agree to the draw",
  "decline draw": "Decline the draw",
  "new link": "Get a new link",
};

const HELP = [
  "Tap one of your units, and then a green hex to move it there. Amber hexes are risky.",
  "Tap an enemy to see who can hit it, and the odds. Roll plays that one attack. Make your moves first.",
  "Undo takes back anything since the last die was rolled. End turn asks if you have overlooked something.",
  "Against the computer, Hint shows what it would do in your place. You can play that, change it or drop it.",
  "Drag the map to move it, and pinch or scroll to zoom. The sight at its corner shows where the enemy can reach.",
  "A counter's 4/2 D3 M3 is its attack and range, its defense, and its move.",
  "By keyboard: Tab to the map, go from hex to hex with the arrows, and tap with Enter. N is the middle " +
    "button, E ends the turn, U undoes, and Escape puts down what you hold.",
];

/** @param {Table} table */
export function openMenu(table) {
  const { data } = table.seat;
  /** @type {(label: string, act: () => unknown) => Element} */
  const item = (label, act) =>
    button(label, () => {
      closeSheet();
      skipPlayback();
      act();
    });
  /** @type {(...items: Child[]) => Element} */
  const group = (...items) => html("div", { class: "menu" }, items);
  /** @type {(what: string) => unknown} */
  const look = (what) => table.desk.work(() => table.desk.take({ label: what, pick: [what] }));
  const help = HELP.map((words) => html("p", {}, words));
  openSheet(
    data.scenario,
    aside(
      Object.entries(data.players).map(([side, name]) => `${side}: ${side === data.side ? "you" : name}. `),
    ),
    data.score.map(({ text }) => aside(text)),
    group(
      item("How to win", () => look("aims")),
      item("How to play", () => openSheet("How to play", help)),
      item("Forces", () => look("forces")),
      item("Log", () => openSheet("The latest turns", log(table.seat.steps))),
      !data.result && item("Standing orders", () => look("standing")),
      data.awaited && item("Type orders", () => openOrders(table)),
      item("Check the dice", () => openDice(table)),
      item("Save the replay", () => save(table, "replay", "html")),
    ),
    html("h3", {}, "This game"),
    group(
      data.acts.map(([act, words]) => item(nameOf(table, act), () => takeAct(table, act, words))),
      !data.result && item("Resign", () => resign(table)),
      toLobby("Other games"),
    ),
  );
}

/**
 * Only `pbem play` has a lobby.
 * @param {string} label
 * @param {string} look
 * @returns {Child}
 */
export function toLobby(label, look = "") {
  const href = document.body.dataset.lobby;
  return href && html("a", { href, class: `button ${look}` }, label);
}

/**
 * The buttons that answer, or withdraw, an offer of a draw or an undo.
 * @param {Table} table
 * @returns {Child}
 */
export function answersToOffers(table) {
  const answers = table.seat.data.acts.filter(([act]) => /^(accept|decline)/.test(act));
  return row(answers.map(([act, words]) => button(nameOf(table, act), () => takeAct(table, act, words))));
}

/** @type {(table: Table, act: string) => string} */
const nameOf = ({ seat }, act) =>
  seat.may(act.replace("decline", "accept")) ? ACTS[act] : ACTS[act].replace("Decline", "Withdraw");

/**
 * The newest first.
 * @param {SeenStep[]} steps
 * @returns {Child}
 */
export function log(steps) {
  const newest = steps.toReversed();
  return newest.map((step, n) => [
    step.title !== newest[n - 1]?.title && html("h3", {}, step.title),
    html("div", { class: "step" }, withDice(step)),
  ]);
}

/**
 * @param {Table} table
 * @param {string} act
 * @param {string} words
 */
async function takeAct(table, act, words) {
  const together = table.seats.length > 1 && act.startsWith("offer");
  const reasons = [words, ...(together ? ["At one screen, Yes means that every player agrees."] : [])];
  if (!(await agreed(`${nameOf(table, act)}?`, reasons, "Yes"))) return;
  const { token } = await table.act(act);
  if (!token) return;
  history.replaceState(null, "", `#${table.seats.map(({ connection }) => connection.token)}`);
  await tell("You have a new link", "It is this page's address now. The old one no longer works.");
}

/** @param {Table} table */
function resign({ desk, seat }) {
  const warnings = ["You will lose the game. This cannot be undone."];
  desk.work(() =>
    desk.take({ label: "Resign", add: [`resign ${seat.data.game}`], sends: "aside", warnings }),
  );
}

/** @param {Table} table */
function openOrders({ desk }) {
  const use = () => {
    const typed = find("#typed", HTMLTextAreaElement).value.split("\n");
    closeSheet();
    desk.rewrite(typed.filter((line) => line.trim()));
  };
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  openSheet(
    "Your orders so far",
    aside("These are not yet sent. You can edit them, and write any order that a mail can hold."),
    html(
      "textarea",
      { id: "typed", rows: 9, "aria-label": "Orders", ...plain },
      desk.lines.map((line) => `${line}\n`),
    ),
    row(button("Show on the map", use, { class: "go" })),
  );
}

/** @param {Table} table */
function openDice(table) {
  const { seat } = table;
  const { dice, key, head, entries, wants_salt } = seat.data;
  const salted = () => {
    seat.salt = find("#salt", HTMLInputElement).value.trim() || seat.salt;
  };
  const field = html("input", { id: "salt", value: seat.salt, maxlength: 60, input: salted });
  openSheet(
    "Check the dice",
    dice.map((words) => html("p", {}, words)),
    wants_salt &&
      html("label", {}, "Your first orders mix these words into every die. You can change them.", field),
    html(
      "p",
      {},
      "The replay checks every die in your browser. ",
      html("code", {}, "pbem verify"),
      " checks the transcript, with every ruling.",
    ),
    html("pre", {}, `key  ${key}\nhead ${head}\n(entry ${entries - 1})`),
    row(
      button("Save the replay", () => save(table, "replay", "html")),
      button("Save the transcript", () => save(table, "transcript", "jsonl")),
    ),
  );
}

/**
 * @param {Table} table
 * @param {string} route
 * @param {string} suffix
 * @returns {Promise<void>}
 */
export function save({ seat }, route, suffix) {
  return seat.connection.save(route, `${seat.data.game}.${suffix}`);
}
