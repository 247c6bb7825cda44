// Comparing the game with what the reader pastes from a report. Anyone can make a key and sign a game with
// it, so only a report can say which key and history are true.

/** @import { Audit } from "replay/audit.js" */
/** @import { Comparison } from "types/replay.js" */

const LEAST_DIGITS = 32;
// Hex digits as they are copied: perhaps in groups, wrapped, or quoted in a reply.
const DIGITS = /(?:\b[0-9a-f]{2,}\b[\s:>-]*)+/g;

/**
 * @param {string} digits
 * @param {string} label The words before them, such as "key of red".
 * @param {Audit} audit
 * @returns {Comparison}
 */
function compareOne(digits, label, { keys, hashes }) {
  const named = [...label.matchAll(/\b(?:key|fingerprint|head)\b/g)].at(-1)?.[0];
  const kind = named && (named === "head" ? "head" : "key");
  const owners = [...keys.keys()];
  const whose = owners.find((side) => side && label.endsWith(`key of ${`${side}`.toLowerCase()}`));
  const owner = (whose ? [whose] : owners).find((side) => `${keys.get(side)}`.startsWith(digits));
  if (kind !== "head" && owner !== undefined)
    return { sentences: [owner ? `That is the key of ${owner}.` : "That is this game's key."] };
  const seq = hashes.findIndex((hash) => hash.startsWith(digits));
  if (kind !== "key" && seq >= 0) return { sentences: [`That head is entry ${seq} of this history.`] };
  const why = {
    key: "NO MATCH: this game is signed with another key.",
    head: "NO MATCH: no good entry here has that head. This is another history, or is older than your report.",
    "key or head": "NO MATCH: that is neither this game's key nor any of its good entries.",
  };
  return { sentences: [why[kind || "key or head"]], wrong: kind || "key or head" };
}

/**
 * @param {string} typed A key, a head, or the whole proof from the foot of a report.
 * @param {Audit | null} audit
 * @returns {Comparison}
 */
export function compareWithReport(typed, audit) {
  if (!audit) return { sentences: ["This browser cannot compare them."] };
  const text = typed.toLowerCase().replace(/[\s>]+/g, " ");
  /** @type {Comparison[]} */
  const results = [];
  let read = 0;
  for (const { 0: run, index } of text.matchAll(DIGITS)) {
    const groups = run.split(/[ :-]+/);
    const [joined, whole] = [groups.join(""), groups.filter(({ length }) => length >= LEAST_DIGITS)];
    if (joined.length < LEAST_DIGITS) continue;
    const label = text.slice(read, index).trim();
    const asOne = compareOne(joined, label, audit);
    // A run may also be a key and a head side by side, or have a word such as "face" or "12" next to it.
    const apart = whole.map((digits, n) => compareOne(digits, n ? "" : label, audit));
    results.push(...(asOne.wrong && apart.length ? apart : [asOne]));
    read = index + run.length;
  }
  if (!results.length)
    return { sentences: text.trim() ? [`A key or a head has ${LEAST_DIGITS} to 64 hex digits.`] : [] };
  return {
    sentences: [...new Set(results.flatMap(({ sentences }) => sentences))],
    wrong: results.find(({ wrong }) => wrong)?.wrong,
  };
}
