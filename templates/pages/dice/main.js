// Starts a dice table's page.

/** @import { DiceSeat } from "types/dice.js" */
import { html, put } from "common/elements.js";
import { total } from "common/lists.js";
import { byId } from "common/page.js";
import { aside } from "common/widgets.js";
import { Cards } from "dice/cards.js";
import { Chair } from "dice/chair.js";
import { openMenu } from "dice/menu.js";
import { Roller } from "dice/rolling.js";
import { openTalk, showLineBox } from "dice/typing.js";
import { Log } from "log/log.js";
import { closeSheet } from "panels/dialogs.js";
import { Refused, showTrouble } from "table/connection.js";
import { showDeadLink, tokens } from "table/link.js";

const NO_LOG = 999_999_999; // as the first entry wanted

/** @param {unknown} error */
function giveUp(error) {
  if (error instanceof Refused && error.status === 401) return showDeadLink(error);
  closeSheet();
  showTrouble(`${error instanceof Refused ? error.message : "Something went wrong."} Reload the page.`);
}

/**
 * @param {DiceSeat} data
 * @returns {string} Why the table takes nothing just now, if it does not.
 */
function standing({ over, halt, waiting }) {
  if (over) return "This table has ended.";
  if (!waiting) return halt ?? "";
  const [side, due] = waiting;
  const time = new Date(due * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return `The dice for ${side} wait for the beacon, due ${time}. Nothing else can be played until they show here.`;
}

/** @param {DiceSeat} data */
function showState(data) {
  const [held, words] = [total(data.decks, ({ hand }) => hand.length), standing(data)];
  document.title = `${data.game}: a dice table`;
  put("headline", data.game);
  put("caption", `You are ${data.side}`);
  put("standing", words);
  put("open-cards", "Cards", held > 0 && ` (${held})`);
  byId("standing").hidden = !words;
  byId("controls").hidden = data.over;
  byId("menu").hidden = false;
  if (!data.wants_salt) document.querySelector(".salt")?.remove();
}

/** @param {Chair} chair */
async function sit(chair) {
  const log = new Log();
  const played = () => {
    closeSheet();
    log.find(""); // so that what was played is in sight
  };
  const [roller, cards] = [new Roller(chair, played), new Cards(chair, played)];
  const sheets = {
    "open-dice": () => roller.open(),
    "open-cards": () => cards.open(),
    "open-talk": () => openTalk(chair, played),
    menu: () => openMenu(chair, played),
  };
  for (const [id, open] of Object.entries(sheets)) {
    byId(id).onclick = () => {
      if (!history.state) history.pushState("sheet", ""); // so that Back closes it, and does not leave
      open();
    };
  }
  chair.onChange = (added) => {
    showState(chair.data);
    log.add(added);
    cards.refresh();
  };
  showLineBox(chair, played);
  chair.onChange(chair.rows);
  await chair.follow();
}

/** A link from `pbem play` may hold every seat. No hand is shown until one is chosen. */
async function offerSeats() {
  const chairs = await Promise.all(tokens.map((token) => Chair.open(token, NO_LOG)));
  const links = chairs.map(({ data, connection }) =>
    html("a", { class: "button", href: `#${connection.token}` }, data.side),
  );
  put("headline", chairs[0].data.game);
  put(
    "log",
    html("h2", {}, "Who are you?"),
    html("div", { class: "menu" }, links),
    aside("Your browser's Back returns here."),
  );
}

addEventListener("popstate", closeSheet);
addEventListener("unhandledrejection", ({ reason }) => giveUp(reason));
addEventListener("hashchange", () => location.reload());
// The address is the seat's link again, as its mail gives it.
history.replaceState(null, "", location.pathname + location.hash);

try {
  await (tokens.length > 1 ? offerSeats() : sit(await Chair.open(tokens[0])));
} catch (error) {
  giveUp(error);
  if (!(error instanceof Refused)) throw error;
}
