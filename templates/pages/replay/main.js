// Starts the replay: it connects the controls, shows a step, and then checks the transcript.

/** @import { Audit } from "replay/audit.js" */
/** @import { Findings } from "types/replay.js" */
import { html, put } from "common/elements.js";
import { buttonById, byId, find, inputById } from "common/page.js";
import { addressOf, keepInAddress, stepInAddress } from "replay/address.js";
import { checkAndReport, offerTranscript } from "replay/checking.js";
import { Playback } from "replay/playback.js";
import { showStep } from "replay/step-view.js";
import { drawingFailure, stepOfEntry, steps } from "replay/steps.js";
import { listTurns, markTurn, turnAfter, turnBefore } from "replay/turns.js";

/** @typedef {"step" | "turns" | "checks"} Pane */

const last = steps.length - 1;
const [main, slider] = [find("main", HTMLElement), inputById("slider")];
const playback = new Playback(() => show(at + 1));
let at = 0;
/** @type {Audit | null} */
let audit = null;
/** @type {Findings} */
let findings = { gaps: [] };

/** @param {number} wanted */
function show(wanted) {
  at = Math.max(0, Math.min(wanted, last));
  slider.value = `${at}`;
  slider.setAttribute("aria-valuetext", `Step ${at + 1} of ${steps.length}, ${steps[at].title}`);
  put("place", `${at + 1}/${steps.length}`);
  for (const id of ["back", "earlier"]) buttonById(id).disabled = !at;
  for (const id of ["next", "later"]) buttonById(id).disabled = at === last;
  showStep(at, audit?.hashes ?? [], findings.failure);
  markTurn(at);
  keepInAddress(at);
  if (at === last) playback.set(false);
  playback.dwellOn(steps[at]);
}

/** @param {Pane} pane */
function open(pane) {
  playback.set(false);
  main.dataset.pane = pane;
  byId("list").setAttribute("aria-pressed", `${pane === "turns"}`);
  byId("badge").setAttribute("aria-expanded", `${pane === "checks"}`);
  markTurn(at);
}

/** @param {Pane} pane */
function toggle(pane) {
  open(main.dataset.pane === pane ? "step" : pane);
}

/** @param {number} wanted */
function goTo(wanted) {
  open("step");
  show(wanted);
}

/** @returns {void} */
function playOrPause() {
  const wasPlaying = playback.playing;
  open("step");
  playback.set(!wasPlaying);
  if (!wasPlaying) show(at === last ? 0 : at + 1);
}

/** @type {[button: string | null, key: string, act: () => void][]} */
const CONTROLS = [
  ["back", "ArrowLeft", () => goTo(at - 1)],
  ["next", "ArrowRight", () => goTo(at + 1)],
  ["earlier", "PageUp", () => goTo(turnBefore(at))],
  ["later", "PageDown", () => goTo(turnAfter(at))],
  ["play", " ", playOrPause],
  ["close", "Escape", () => goTo(at)],
  [null, "Home", () => goTo(0)],
  [null, "End", () => goTo(last)],
];

/** @param {KeyboardEvent} event */
function pressed(event) {
  const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  const reading = main.dataset.pane === "checks" && key !== "Escape"; // the keys scroll and type there
  const taken = key === " " && target instanceof Element && target.matches("button, summary");
  const act = CONTROLS.find((control) => control[1] === key)?.[2];
  if (!act || reading || taken || altKey || ctrlKey || metaKey || defaultPrevented) return;
  event.preventDefault();
  act();
}

for (const [id, , act] of CONTROLS) if (id) byId(id).onclick = act;
document.onkeydown = pressed;
slider.max = `${last}`;
slider.oninput = () => goTo(+slider.value);
byId("list").onclick = () => toggle("turns");
byId("badge").onclick = () => toggle("checks");
window.onhashchange = () => goTo(stepInAddress());
// A link to the step that is showing would change no address, and so would do nothing.
main.onclick = ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash && target.hash === location.hash)
    goTo(stepInAddress());
};
offerTranscript();
listTurns();
goTo(stepInAddress());

({ audit, findings } = await checkAndReport({
  failure: drawingFailure,
  passed: [
    "The rulings use those dice.",
    "Each step is drawn from the entry with that hash. The dice and arrows are read from its signed events, " +
      "and the counters move as those say. The words, the players' names and the counters' figures are not signed.",
  ],
  linkTo: (seq) => html("a", { href: addressOf(stepOfEntry(seq)) }, "Go to its step"),
}));
if (findings.failure) open("checks");
show(at);
