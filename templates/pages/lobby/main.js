// The lobby: choosing a scenario, a side and options, and starting that game.

import { html, put } from "common/elements.js";
import { buttonById, byId, find } from "common/page.js";
import { showGames, showScenarios } from "lobby/lists.js";
import { fetchFamilies, fetchGames, fetchOptions, startGame } from "lobby/server.js";

/** @import {Family, Version} from "lobby/server.js" */

const play = buttonById("play");
const more = find("#more", HTMLDetailsElement);

/** @type {Version} */
let version;
/** @type {string | null} With null, people play every side at one screen. */
let side = "";

const ticked = () =>
  [...byId("options").querySelectorAll("input")].flatMap((box) => (box.checked ? [box.value] : []));

/** @param {() => Promise<void>} work */
async function attempt(work) {
  byId("trouble").hidden = true;
  try {
    await work();
  } catch (error) {
    put("trouble", error instanceof Error ? error.message : `${error}`);
    byId("trouble").hidden = false;
  }
}

/** @param {Family} family */
function chooseFamily(family) {
  const options = family.versions.map((one) => html("option", {}, one.title));
  const change = () => chooseVersion(family.versions[find("select", HTMLSelectElement).selectedIndex]);
  put("title", family.title);
  put("versions", options.length > 1 && html("select", { "aria-label": "Version", change }, options));
  chooseVersion(family.versions[0]);
  // The plain version's summary is on its card.
  put("summary");
}

/** @param {Version} chosen */
function chooseVersion(chosen) {
  version = chosen;
  put("summary", version.summary);
  const sides = version.sides.map((name) =>
    html("button", { class: "side", click: () => chooseSide(name) }, name),
  );
  put("sides", sides, html("button", { click: () => chooseSide(null) }, "All, at one screen"));
  chooseSide(side === null || version.sides.includes(side) ? side : version.sides[0]);
  more.open = false;
  put("options");
  countOptions();
}

/** @param {string | null} chosen */
function chooseSide(chosen) {
  side = chosen;
  const at = side === null ? version.sides.length : version.sides.indexOf(side);
  for (const [index, button] of [...byId("sides").children].entries()) {
    button.setAttribute("aria-pressed", `${index === at}`);
  }
  put("who", side === null ? "With no computer, you play" : "Against the computer, you play");
}

function countOptions() {
  put("count", "Optional rules", ticked().length > 0 && ` (${ticked().length} on)`);
}

async function showOptions() {
  if (!more.open || byId("options").childElementCount) return;
  const asked = version;
  const options = await fetchOptions(asked.id);
  if (asked !== version) return;
  const rows = options.map(([id, about]) =>
    html(
      "label",
      {},
      html("input", { type: "checkbox", value: id, change: countOptions }),
      html("b", {}, id),
      html("span", { class: "aside" }, about),
    ),
  );
  put("options", rows);
}

async function start() {
  play.disabled = true;
  try {
    location.assign((await startGame(version.id, side, ticked())).link);
  } catch (error) {
    play.disabled = false;
    throw error;
  }
}

await attempt(async () => {
  const [families, games] = await Promise.all([fetchFamilies(), fetchGames()]);
  showGames(games, families);
  showScenarios(families, chooseFamily);
  chooseFamily(families[0]);
  more.addEventListener("toggle", () => attempt(showOptions));
  play.addEventListener("click", () => attempt(start));
  play.disabled = false;
  // Going back to this page may show it as it was left: with old games, and Play pressed.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
});
