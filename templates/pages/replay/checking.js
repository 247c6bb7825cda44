// Checking the transcript that a replay holds, and reporting on it. A dice table's replay does the same.

/** @import { Findings, OwnChecks } from "types/replay.js" */
import { find } from "common/page.js";
import { Audit } from "replay/audit.js";
import { compareWithReport } from "replay/comparison.js";
import { drawn, entries, transcript } from "replay/data.js";
import { gatherFindings, showFindings } from "replay/findings.js";

/** @returns {void} */
export function offerTranscript() {
  const save = find("#save", HTMLAnchorElement);
  save.href = URL.createObjectURL(new Blob([transcript], { type: "application/octet-stream" }));
  save.download = `${entries[0].game}.jsonl`;
  save.hidden = !!drawn.masked;
}

/**
 * @param {OwnChecks} own
 * @returns {Promise<{audit: Audit | null, findings: Findings}>}
 */
export async function checkAndReport(own) {
  const audit = globalThis.crypto?.subtle && !drawn.masked ? await new Audit().run(entries) : null;
  const [findings, pin] = [gatherFindings(audit, own.failure), find("#pin", HTMLTextAreaElement)];
  const report = () => showFindings(audit, findings, compareWithReport(pin.value, audit), own);
  pin.oninput = report;
  report();
  return { audit, findings };
}
