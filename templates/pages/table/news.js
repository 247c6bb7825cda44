// The header, and what the panel says of the game while nothing is in hand.

/** @import { Child } from "common/elements.js" */
/** @import { Table } from "table/table.js" */
import { html, put } from "common/elements.js";
import { byId } from "common/page.js";
import { button, row, warning } from "common/widgets.js";
import { stepWords } from "steps/words.js";
import { answersToOffers, log, save, toLobby } from "table/menu.js";
import { showTalk, unread } from "table/talk.js";

/** @param {Table} table */
export function showHeader(table) {
  const { data, steps } = table.seat;
  put("headline", data.headline.replace(/\.$/, ""));
  put("caption", [data.score[0]?.text.split(".")[0], data.scenario].filter(Boolean).join(" \u00b7 "));
  document.title = `${data.awaited ? "\u25cf Your move: " : ""}${data.game}`;
  document.body.style.setProperty("--side", table.desk.colour);
  byId("hint").hidden = !data.may_hint;
  byId("bar").hidden = !!data.result;
  put("log", log(steps));
  showTalk(table);
}

/**
 * @param {Table} table
 * @returns {Child}
 */
export function news(table) {
  const { seat, desk } = table;
  const { news, halt, result } = seat.data;
  const again = () =>
    desk.work(async () => {
      await table.play(seat.enemyTurn);
      await desk.ask();
    });
  const words = news.map(({ text, tone }) => html("p", { class: tone }, text));
  const watch = seat.enemyTurn.length > 0 && button("Watch", again, { "aria-label": "Watch again" });
  if (result) {
    const saving = button("Save the replay", () => save(table, "replay", "html"));
    return [row(toLobby("New game", "go"), watch, saving), words];
  }
  const [who, said] = unread(seat).at(-1) ?? [];
  return [
    warning(halt),
    seat.notice && html("div", { class: "warning" }, stepWords(seat.notice)),
    answersToOffers(table),
    !desk.lines.length && [
      words.length > 0 && html("div", { class: "news" }, html("div", {}, words), watch),
      said && html("blockquote", {}, `${who}: ${said}`),
    ],
  ];
}
