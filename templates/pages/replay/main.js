// Starts the replay: it connects the controls, shows the first step, and then checks the transcript.

/** @import { Findings } from "types/replay.js" */
import { put } from "common/elements.js";
import { buttonById, byId, find, inputById, makePanelTall } from "common/page.js";
import { Audit } from "replay/audit.js";
import { drawn, entries, transcript } from "replay/data.js";
import { compareWithReport, gatherFindings, showFindings } from "replay/findings.js";
import { showStep } from "replay/step-view.js";
import { StepBuilder } from "replay/steps.js";

const { steps, failure: drawingFailure } = new StepBuilder(entries, drawn);
const slider = inputById("slider");
let at = 0;
/** @type {Audit | null} */
let audit = null;
/** @type {Findings} */
let findings = { gaps: [] };

/** @param {number} wanted */
function goTo(wanted) {
  at = Math.max(0, Math.min(wanted, steps.length - 1));
  slider.value = `${at}`;
  for (const id of ["back", "earlier"]) buttonById(id).disabled = !at;
  for (const id of ["next", "later"]) buttonById(id).disabled = at >= steps.length - 1;
  const step = steps.at(at);
  if (step) showStep(step, `Step ${at + 1} of ${steps.length}. `, audit?.hashes[step.seq], findings.failure);
}

/** @param {number} seq */
function goToEntry(seq) {
  const first = steps.findIndex((step) => step.seq >= seq);
  goTo(first < 0 ? Infinity : first);
}

/** @param {boolean} open */
function showChecks(open) {
  byId("checks").hidden = !open;
  for (const id of ["panel", "controls", "slider"]) byId(id).hidden = open;
  makePanelTall(open);
}

slider.max = `${steps.length - 1}`;
slider.oninput = () => goTo(+slider.value);
byId("back").onclick = () => goTo(at - 1);
byId("next").onclick = () => goTo(at + 1);
byId("earlier").onclick = () => goToEntry(steps[at - 1].seq);
byId("later").onclick = () => goToEntry(steps[at].seq + 1);
byId("badge").onclick = () => showChecks(!!byId("checks").hidden);
byId("close").onclick = () => showChecks(false);
byId("pin").oninput = () => put("pinned", compareWithReport(inputById("pin").value, audit));
document.onkeydown = ({ key, target }) => {
  if (target instanceof HTMLInputElement) return;
  if (key === "ArrowLeft") goTo(at - 1);
  if (key === "ArrowRight") goTo(at + 1);
};
const save = find("#save", HTMLAnchorElement);
save.href = URL.createObjectURL(new Blob([transcript], { type: "application/octet-stream" }));
save.download = `${entries[0].game}.jsonl`;
goTo(0);

audit = globalThis.crypto?.subtle ? await new Audit().run(entries) : null;
findings = gatherFindings(audit, drawingFailure);
showFindings(audit, findings);
put("pinned", compareWithReport("", audit));
showChecks(!!findings.failure);
goTo(at);
