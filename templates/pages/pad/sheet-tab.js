// The Sheet tab, where the player reads and edits the sheet, then copies it or opens it as a reply.

/** @import { Stage, Tab } from "types/pad.js" */
import { put } from "common/elements.js";
import { byId, find, inputById } from "common/page.js";
import { warning } from "common/widgets.js";
import { data } from "pad/data.js";
import { change, plan, startAgain } from "pad/plan.js";
import { noteEdits, sheetText } from "pad/sheet.js";

const LONG_LINK = 1900; // Some mail programs cut a longer `mailto:` short.
const CHECKBOXES = /** @type {const} */ (["pass", "pause"]);
const TEXT_FIELDS = /** @type {const} */ (["salt", "say"]);
const sheet = find("#sheet", HTMLTextAreaElement);

/**
 * Its fields are in the page's markup, as a redrawn field would lose the cursor.
 * @type {Tab}
 */
export const sheetTab = { name: "Sheet", tap() {}, show: () => ({}) };

/** @returns {string} */
function replyLink() {
  const to = encodeURIComponent(data.judge).replace("%40", "@");
  const subject = encodeURIComponent(`Re: ${data.subject}`);
  const body = encodeURIComponent(sheet.value.toWellFormed?.() ?? sheet.value).replaceAll("%0A", "%0D%0A");
  return `mailto:${to}?subject=${subject}&body=${body}`;
}

/** @param {Stage} stage */
export function showSheet(stage) {
  const orders = stage.orders();
  if (document.activeElement !== sheet) sheet.value = sheetText(orders);
  const empty = !orders.length && !plan.typed.length;
  const link = replyLink();
  find("#reply", HTMLAnchorElement).href = link;
  byId("passing").hidden = !empty;
  byId("pausing").hidden = empty || data.phase === "setup";
  byId("salting").hidden = !data.salt;
  for (const name of CHECKBOXES) inputById(name).checked = plan[name];
  for (const name of TEXT_FIELDS)
    if (inputById(name).value !== plan[name]) inputById(name).value = plan[name];
  const warnings = [
    ...stage.warnings(),
    empty && !plan.pass && "There are no orders yet.",
    plan.struck.length > 0 && "You have changed lines by hand. The map does not show those changes.",
    link.length > LONG_LINK &&
      'This sheet is long for a link. See that your reply ends with "end", or copy it.',
  ];
  put("warnings", warnings.map(warning));
  put("copied");
}

/** @returns {Promise<void>} */
async function copySheet() {
  try {
    await navigator.clipboard.writeText(sheet.value);
  } catch {
    sheet.select();
    if (!document.execCommand("copy")) return put("copied", "It is selected: copy it by hand.");
  }
  put("copied", "Copied.");
}

/** @param {Stage} stage */
export function listenToSheet(stage) {
  sheet.oninput = () => change(() => noteEdits(stage.orders(), sheet.value));
  byId("copy").onclick = copySheet;
  byId("restart").onclick = startAgain;
  for (const name of CHECKBOXES)
    byId(name).onchange = () => change(() => (plan[name] = inputById(name).checked));
  for (const name of TEXT_FIELDS)
    byId(name).oninput = () => change(() => (plan[name] = inputById(name).value));
}
