// Telling the reader what was checked, what failed, and what was left unchecked.

/** @import { Child } from "common/elements.js" */
/** @import { Audit } from "replay/audit.js" */
/** @import { Comparison, Failure, Findings, OwnChecks } from "types/replay.js" */
import { html, put } from "common/elements.js";
import { present } from "common/lists.js";
import { byId } from "common/page.js";
import { warning } from "common/widgets.js";
import { drawn, entries } from "replay/data.js";

/**
 * @param {Audit | null} audit Null if the browser could not make one.
 * @param {Failure | null} drawingFailure
 * @returns {Findings}
 */
export function gatherFindings(audit, drawingFailure) {
  const hashes = audit?.hashes ?? [];
  const stale = drawn.entries.findIndex(({ hash }, seq) => seq < hashes.length && hash !== hashes[seq]);
  const failures = present([
    audit?.failure,
    stale >= 0 && { seq: stale, reason: "This page was drawn from a different entry." },
    drawingFailure,
  ]);
  const gaps = present([
    !audit &&
      (drawn.masked
        ? "Nothing was checked: an address or a code is blanked out of this copy, so its signatures do not fit."
        : "Nothing was checked: this browser offers no cryptography to a page opened in this way."),
    audit?.signaturesChecked === false &&
      "The signatures were not checked: this browser has no Ed25519. Anyone could have written these entries.",
    audit &&
      audit.firstUnknown !== null &&
      `Links and dice were not checked from entry ${audit.firstUnknown} on: this page does not know its kind.`,
    audit?.diceSource === "beacon" &&
      "The beacon's signatures were not checked, though the dice follow from them.",
    drawn.entries.length < entries.length &&
      `Entry ${drawn.entries.length} could not be drawn, so the replay stops before it.`,
  ]);
  return { failure: failures.sort((a, b) => a.seq - b.seq)[0], gaps };
}

/**
 * @param {Audit | null} audit
 * @param {Findings} findings
 * @param {Comparison} comparison
 * @returns {[className: string, words: string]}
 */
function badge(audit, { failure, gaps }, { wrong }) {
  if (failure) return ["bad", `FAILED at entry ${failure.seq}`];
  if (wrong) return ["bad", `WRONG ${wrong}`];
  if (!audit) return ["partly", "Not checked"];
  return gaps.length ? ["partly", "Partly checked"] : ["good", "\u2713 Signatures and dice"];
}

/**
 * @param {Audit} audit
 * @param {OwnChecks} own
 * @returns {Element}
 */
function passedChecks(audit, own) {
  /** @type {(...text: Child[]) => Element} */
  const item = (...text) => html("li", {}, text);
  return html(
    "ul",
    {},
    audit.signaturesChecked && item(`The signatures of all ${entries.length} entries are good.`),
    item("Each entry names the hash of the one before."),
    audit.firstUnknown !== 0 && item(`${audit.diceChecked} dice were rolled again from the committed links.`),
    own.passed.map((words) => item(words)),
    [...audit.keys].map(([side, key]) =>
      item(
        side === null ? "The referee's key: " : `The key of ${side}: `,
        html("code", {}, key?.slice(0, 32)),
      ),
    ),
    item("The head: ", html("code", {}, audit.hashes.at(-1))),
  );
}

/**
 * @param {Audit | null} audit
 * @param {Findings} findings
 * @param {Comparison} comparison
 * @param {OwnChecks} own
 */
export function showFindings(audit, findings, comparison, own) {
  const { failure, gaps } = findings;
  const [className, words] = badge(audit, findings, comparison);
  put("badge", words);
  byId("badge").className = className;
  put(
    "findings",
    html("h2", {}, "What this browser checked"),
    failure &&
      html(
        "p",
        { class: "failure" },
        `Entry ${failure.seq} fails. ${failure.reason} Trust nothing from there on. `,
        own.linkTo?.(failure.seq),
      ),
    gaps.map(warning),
    audit && !failure && passedChecks(audit, own),
  );
  put("pinned", comparison.sentences.join(" "));
  byId("pinned").className = comparison.wrong ? "failure" : "";
}
