// The games to resume, and the scenarios to choose from.

import { html, put } from "common/elements.js";

/** @import {Family, Listed} from "lobby/server.js" */

const SHOWN = 3;

/**
 * @param {Listed[]} games Unfinished ones first.
 * @param {Family[]} families
 */
export function showGames(games, families) {
  const versions = families.flatMap((family) => family.versions);
  const cards = games.map((game) => {
    const title = versions.find((version) => version.id === game.scenario)?.title ?? game.scenario;
    const aside = html("span", { class: "aside" }, `${standing(game)} (${game.name})`);
    return html(
      "a",
      { class: game.result ? "card over" : "card", href: game.link },
      html("b", {}, title),
      aside,
    );
  });
  const shown = Math.min(SHOWN, games.filter((game) => !game.result).length);
  const summary = html("summary", {}, `${shown ? "Other" : "Finished"} games (${cards.length - shown})`);
  put(
    "games",
    shown > 0 && [html("h2", {}, "Resume a game"), html("div", { class: "cards" }, cards.slice(0, shown))],
    cards.length > shown && html("details", {}, summary, html("div", { class: "cards" }, cards.slice(shown))),
  );
}

/** @param {Listed} game */
function standing(game) {
  if (game.result) return `Over: ${game.result}`;
  const when = game.turn ? `Turn ${game.turn}` : "Set-up";
  return game.sides.length > 1 ? `${when}, at one screen` : `${when}, as ${game.sides[0]}`;
}

/**
 * @param {Family[]} families The first is the one chosen.
 * @param {(family: Family) => void} choose
 */
export function showScenarios(families, choose) {
  /** @param {Family} family */
  const card = (family) =>
    html(
      "label",
      { class: "card" },
      html("input", {
        type: "radio",
        name: "family",
        checked: family === families[0],
        change: () => choose(family),
      }),
      html("b", {}, family.title),
      html("span", { class: "aside" }, family.versions[0].summary),
    );
  const groups = [...new Set(families.map((family) => family.heading))].map((heading) => [
    html("h3", {}, heading),
    html("div", { class: "cards" }, families.filter((family) => family.heading === heading).map(card)),
  ]);
  put("scenarios", html("h2", {}, "Start a game"), groups);
}
