// The two things that can cover the page: a question, and a tall panel.

/** @import { Child } from "common/elements.js" */
import { html, put } from "common/elements.js";
import { find } from "common/page.js";
import { button } from "common/widgets.js";

export const DOUBLE_TAP_MS = 350;

/** @type {(id: string) => HTMLDialogElement} */
const dialog = (id) => find(`#${id}`, HTMLDialogElement);

/**
 * Asks, and resolves to the answer. The second half of a double tap is not taken for a yes.
 * @param {string} question
 * @param {string[]} reasons
 * @param {string} yes
 * @param {string} no Empty if there is no choice.
 * @returns {Promise<boolean>}
 */
export function agreed(question, reasons, yes, no = "Go back") {
  const [box, opened] = [dialog("asking"), performance.now()];
  const agree = () => performance.now() - opened > DOUBLE_TAP_MS && box.close("yes");
  put(
    "asking",
    html("h2", { id: "question" }, question),
    html(
      "section",
      {},
      reasons.map((reason) => html("p", {}, reason)),
    ),
    html("nav", {}, no && button(no, () => box.close()), button(yes, agree, { class: "go", id: "yes" })),
  );
  box.returnValue = "";
  if (!box.open) box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true });
  });
}

/** @type {(title: string, ...words: string[]) => Promise<boolean>} */
export const tell = (title, ...words) => agreed(title, words, "OK", "");

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function openSheet(title, ...children) {
  const box = dialog("tall");
  put(
    "tall",
    html("h2", { id: "tall-title" }, title),
    button("\u00d7", closeSheet, { class: "quiet", "aria-label": "Close" }),
    html("section", {}, children),
  );
  // A handler that returned false would stop the links and checkboxes inside.
  box.onclick = ({ target }) => void (target === box && closeSheet());
  if (!box.open) box.showModal();
}

/** @returns {void} */
export function closeSheet() {
  dialog("tall").close();
}
