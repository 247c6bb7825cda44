// Telling the reader what was checked, what failed, and what was left unchecked.

/** @import { Child } from "common/elements.js" */
/** @import { Audit } from "replay/audit.js" */
/** @import { Failure, Findings } from "types/replay.js" */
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
    !audit && "Nothing was checked: this browser offers no cryptography to a page opened in this way.",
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
 * @returns {[className: string, words: string]}
 */
function badge(audit, { failure, gaps }) {
  if (failure) return ["bad", `FAILED at entry ${failure.seq}`];
  if (!audit) return ["partly", "Not checked"];
  return gaps.length ? ["partly", "Partly checked"] : ["good", "\u2713 Signatures and dice"];
}

/**
 * @param {Audit} audit
 * @returns {Element}
 */
function passedChecks(audit) {
  /** @type {(...text: Child[]) => Element} */
  const item = (...text) => html("li", {}, text);
  return html(
    "ul",
    {},
    audit.signaturesChecked && item(`The signatures of all ${entries.length} entries are good.`),
    item("Each entry names the hash of the one before."),
    audit.firstUnknown !== 0 &&
      item(
        `${audit.diceChecked} dice were rolled again from the committed links, and are those that the rulings use.`,
      ),
    item(
      "Each step is drawn from the entry with that hash. The dice and arrows are read from its signed events, ",
      "and the counters move as those say. The words and the counters' figures are pbem's.",
    ),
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
 */
export function showFindings(audit, findings) {
  const { failure, gaps } = findings;
  const [className, words] = badge(audit, findings);
  put("badge", words);
  byId("badge").className = className;
  put(
    "findings",
    html("h2", {}, "What this browser checked"),
    failure &&
      html(
        "p",
        { class: "failure" },
        `Entry ${failure.seq} fails. ${failure.reason} Trust nothing from there on.`,
      ),
    gaps.map(warning),
    audit && !failure && passedChecks(audit),
  );
}

/**
 * Anyone can make a key and sign a game with it. Only a report can say which key and history are true.
 * @param {string} typed A key or a head that the reader has pasted from a report.
 * @param {Audit | null} audit
 * @returns {string}
 */
export function compareWithReport(typed, audit) {
  const digits = typed.toLowerCase().replace(/[\s:-]/g, "");
  if (!audit || !/^[0-9a-f]{32,64}$/.test(digits))
    return "Anyone can make a key, so compare it. Paste 32 to 64 hex digits.";
  if ([...audit.keys.values()].some((key) => `${key}`.startsWith(digits)))
    return "That is the key that this game names.";
  const seq = audit.hashes.findIndex((hash) => hash.startsWith(digits));
  return seq >= 0
    ? `That head is entry ${seq} of this history.`
    : "NO MATCH: that is neither this game's key nor any of its good entries.";
}
