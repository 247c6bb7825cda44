// Keeping the player's plan in the browser's storage, so that it outlasts a closed tab.

/** @import { Plan } from "types/pad.js" */
import { data } from "pad/data.js";

// One draft is kept for a side, with a checksum of the position that it was made for.
const KEY = `pbem pad ${data.game} ${data.side}`;
const withoutReplyCode = JSON.stringify({ ...data, subject: data.subject.split(" code ")[0] });
const CHECKSUM = [...withoutReplyCode].reduce(
  (sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0,
  0,
);

/** @returns {Partial<Plan>} */
export function loadDraft() {
  try {
    /** @type {{position: number, plan: Plan} | null} */
    const draft = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return draft?.position === CHECKSUM ? draft.plan : {};
  } catch {
    return {}; // Some browsers keep nothing for a file.
  }
}

/** @param {Plan} plan */
export function saveDraft(plan) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ position: CHECKSUM, plan }));
  } catch {
    // The pad works without it.
  }
}
