// Talk between the players. Whatever they write is only ever shown as text.

/** @import { Table } from "table/table.js" */
import { html, put } from "common/elements.js";
import { byId, inputById } from "common/page.js";
import { aside } from "common/widgets.js";
import { openSheet } from "panels/dialogs.js";
import { skipPlayback } from "table/playback.js";

/** @param {Table} table */
export function openTalk(table) {
  const form = html(
    "form",
    { class: "row" },
    html("input", { id: "say", maxlength: 500, "aria-label": "Your message", autocomplete: "off" }),
    html("button", { class: "go" }, "Send"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    say(table, inputById("say"));
  });
  const note = aside("What you say is signed into the transcript, where anyone can read it.");
  openSheet("Talk", html("div", { id: "said" }), !table.seat.data.result && [form, note]);
  showTalk(table);
  form.scrollIntoView();
}

/**
 * @param {Table} table
 * @param {HTMLInputElement} field It keeps the message until the judge has it.
 * @returns {Promise<void>}
 */
async function say(table, field) {
  const words = field.value.trim();
  if (!words || field.readOnly) return;
  field.readOnly = true;
  skipPlayback();
  await table.desk.work(async () => {
    if (await table.send([`say ${words}`], "aside")) field.value = "";
    field.readOnly = false;
    await table.desk.ask(null);
  });
}

/**
 * Fills the talk if it is open, and otherwise marks its button if there is something unread.
 * @param {Table} table
 */
export function showTalk({ seat }) {
  const { talk, side } = seat.data;
  if (document.querySelector("dialog[open] #said")) {
    const said = talk.map(([who, text]) =>
      html("p", { class: `said ${who === side ? "own" : ""}` }, html("small", {}, who), text),
    );
    put("said", said.length ? said : aside("Nothing has been said yet."));
    seat.seen("talk", talk.length);
  }
  byId("talk").dataset.new = `${unread(seat).length > 0}`;
}

/** @type {(seat: Table["seat"]) => [side: string, text: string][]} */
export const unread = (seat) =>
  seat.data.talk.slice(seat.seen("talk")).filter(([who]) => who !== seat.data.side);
