// Starts a dice table's replay: it shows the log, and then checks the transcript.

/** @import { Child } from "common/elements.js" */
/** @import { Row } from "types/dice.js" */
/** @import { Failure } from "types/replay.js" */
import { html } from "common/elements.js";
import { byId } from "common/page.js";
import { firstDisagreement, rowsByEntry } from "dice_replay/agreement.js";
import { Log } from "log/log.js";
import { checkAndReport, offerTranscript } from "replay/checking.js";
import { entries } from "replay/data.js";

/** @type {Failure | undefined} */
let failure;

/**
 * @param {Row} row
 * @returns {Child}
 */
function evidence({ seq }) {
  const fields = Object.entries(entries[seq] ?? {}).map(
    ([key, value]) => `${key}: ${JSON.stringify(value)}\n`,
  );
  return [
    failure &&
      seq >= failure.seq &&
      html("p", { class: "failure" }, `Not to be trusted: entry ${failure.seq} fails.`),
    html(
      "details",
      {},
      html("summary", { class: "aside" }, `Entry ${seq} as signed`),
      html("pre", {}, fields.join("")),
    ),
  ];
}

/** @param {boolean} open */
function showChecks(open) {
  byId("checks").hidden = !open;
  byId("log").hidden = open;
  byId("badge").setAttribute("aria-expanded", `${open}`);
}

const log = new Log(evidence);
log.add(rowsByEntry.flat());
byId("badge").onclick = () => showChecks(!!byId("checks").hidden);
byId("close").onclick = () => showChecks(false);
offerTranscript();

const { findings } = await checkAndReport({
  failure: await firstDisagreement(),
  passed: [
    "Each card that was shown or opened is the one that was committed to when it was taken.",
    "The log was made from those dice, and its players, purposes and face-up cards are the signed ones. " +
      "Its wording is not signed.",
  ],
});
failure = findings.failure;
if (failure) {
  log.redraw();
  showChecks(true);
}
