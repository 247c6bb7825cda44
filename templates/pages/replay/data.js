// What pbem embedded in this replay: the signed transcript, and its drawings of the transcript's entries.

/** @import { Entry, ReplayData } from "types/replay.js" */
import { embeddedText } from "common/page.js";

/** @type {ReplayData} */
export const drawn = JSON.parse(embeddedText("data"));
export const transcript = embeddedText("transcript");

/** @type {Entry[]} */
export const entries = transcript
  .trim()
  .split("\n")
  .map((line) => {
    try {
      return JSON.parse(line);
    } catch {
      return {}; // which fails the audit
    }
  });
