// Starts the table.

import { byId, find } from "common/page.js";
import { closeSheet } from "panels/dialogs.js";
import { Refused, showTrouble } from "table/connection.js";
import { Dangers } from "table/dangers.js";
import { showHint } from "table/hint.js";
import { showDeadLink, tokens } from "table/link.js";
import { openMenu } from "table/menu.js";
import { news, showHeader } from "table/news.js";
import { Seat } from "table/seat.js";
import { Table } from "table/table.js";
import { openTalk } from "table/talk.js";

/** @param {unknown} error */
function giveUp(error) {
  if (error instanceof Refused && error.status === 401) return showDeadLink(error);
  const why = error instanceof Refused ? error.message : "Something went wrong.";
  showTrouble(`${why} Reload the page: your moves are kept.`);
}

/**
 * Opens a tall panel so that the browser's Back closes it, and does not leave the game.
 * @param {(table: Table) => void} open
 * @param {Table} table
 */
function opened(open, table) {
  if (!history.state) history.pushState("panel", "");
  open(table);
}

addEventListener("popstate", closeSheet);
addEventListener("unhandledrejection", ({ reason }) => giveUp(reason));
addEventListener("hashchange", () => location.reload());

byId("map").append(find("#over-map", HTMLTemplateElement).content);
byId("zoom").prepend(byId("dangers"));

try {
  const table = new Table(await Promise.all(tokens.map((token) => Seat.open(token))));
  const dangers = new Dangers(table);
  table.onChange = () => showHeader(table);
  table.desk.atRest = () => news(table);
  table.desk.onShow = () => dangers.show();
  byId("hint").onclick = () => showHint(table);
  byId("menu").onclick = () => opened(openMenu, table);
  byId("talk").onclick = () => opened(openTalk, table);
  await table.run();
} catch (error) {
  // Only a seat may learn that a game is a dice table, so every link opens this page first.
  if (error instanceof Refused && error.body.dice_table) location.replace(`?dice${location.hash}`);
  else giveUp(error);
  if (!(error instanceof Refused)) throw error;
}
