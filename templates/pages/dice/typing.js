// Typing at a dice table: the box that takes any line, and the one for talk.

/** @import { Chair } from "dice/chair.js" */
import { html, put } from "common/elements.js";
import { EXACT, form, goButton, input, saltField } from "dice/forms.js";
import { openSheet } from "panels/dialogs.js";

/**
 * @param {Chair} chair
 * @param {() => void} played
 */
export function showLineBox(chair, played) {
  // Unlike an input, it keeps pasted lines apart.
  const box = /** @type {HTMLTextAreaElement} */ (
    html("textarea", {
      id: "line",
      rows: 1,
      placeholder: "2d6+1 attack on Minsk",
      "aria-label": "A roll, or any other line",
      enterkeyhint: "send",
      ...EXACT,
    })
  );
  const send = async () => {
    const typed = box.value;
    if (!typed.trim()) return box.focus();
    box.readOnly = true;
    try {
      await chair.play(typed);
    } finally {
      box.readOnly = false;
    }
    box.value = "";
    played();
  };
  const made = form(send, (refusal) => [html("div", { class: "line" }, box, goButton("Send")), refusal]);
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    made.requestSubmit();
  };
  put("typing", made, saltField(chair));
}

/**
 * @param {Chair} chair
 * @param {() => void} played
 */
export function openTalk(chair, played) {
  const words = input({ "aria-label": "What you say", enterkeyhint: "send", required: true });
  const send = () => chair.play(`say ${words.value}`).then(played);
  openSheet(
    "Say to everyone",
    form(send, (refusal) => [words, refusal, goButton("Say it")]),
  );
  words.focus();
}
