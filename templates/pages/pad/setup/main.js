// Starts a pad for the set-up, and says how its plan becomes counters, orders and warnings.

/** @import { MaybeHex, Scene, Tag } from "types/map.js" */
/** @import { Piece } from "types/setup.js" */
import { data } from "pad/data.js";
import { plan } from "pad/plan.js";
import { PlaceTab } from "pad/setup/place-tab.js";
import { Purchases } from "pad/setup/purchases.js";
import { hexesIn, shop } from "pad/setup/shop.js";
import { runPad } from "pad/tabs.js";

const HEXES_IN_A_LINE = 6; // Mail programs wrap long lines.
const placeTab = new PlaceTab();

/** @returns {MaybeHex[]} */
function focus() {
  return placeTab.piece ? [...hexesIn(shop.areas[placeTab.piece.offers[0].area])] : [];
}

/** @returns {Scene & {tags: Tag[]}} */
function scene() {
  const placed = new Purchases(plan.placed).taken.filter(({ hex }) => hex);
  const counters = placed.map(({ piece, hex }) => ({ id: piece.words, face: piece.face, hex }));
  return {
    counters: [...data.units, ...counters.filter(({ face }) => face !== undefined)],
    tags: counters.filter(({ face }) => face === undefined).map(({ id, hex }) => [hex, id.toLowerCase()]),
  };
}

/**
 * In the order tapped, because that decides which budget pays for each piece.
 * @returns {string[]}
 */
function orders() {
  /** @type {{piece: Piece, hexes: MaybeHex[]}[]} */
  const runs = [];
  for (const { piece, hex } of new Purchases(plan.placed).taken) {
    const run = runs.at(-1);
    if (run?.piece === piece && (!hex || run.hexes.length < HEXES_IN_A_LINE)) run.hexes.push(hex);
    else runs.push({ piece, hexes: [hex] });
  }
  return [
    ...runs.map(({ piece, hexes }) =>
      piece.reserve
        ? `reserve ${hexes.length * (piece.squads || 1)} ${piece.code}`
        : `place ${piece.words} at ${hexes.join(" ")}`,
    ),
    ...Object.entries(plan.schedule).map(([unit, turn]) => `schedule ${unit} turn ${turn}`),
  ];
}

/** @returns {string[]} */
function warnings() {
  const purchases = new Purchases(plan.placed);
  const unspent = Object.entries(shop.purses).filter(([key]) => purchases.leftIn(key) > 0);
  const unscheduled = shop.schedules.filter(({ unit }) => !plan.schedule[unit]);
  return [
    ...purchases.refusals,
    ...unspent.map(([key, { label, owed }]) =>
      owed
        ? `Your ${label} must be placed.`
        : `Unspent ${label}: ${purchases.leftIn(key)}. They cannot be added later.`,
    ),
    ...unscheduled.map(({ unit }) => `Choose the turn on which ${unit} enters.`),
  ];
}

runPad({ tabs: [placeTab], focus, scene, orders, warnings });
