// The parts that the pad's panels are made of, and what a tap on a hex or a unit tells.

/** @import { Block, Choice, Choices, Words } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Maybe, Offer, Reading, Unit } from "types/pad.js" */
import { present } from "common/lists.js";
import { data, grid } from "pad/data.js";

/** @type {(text: Maybe<string>, tone?: Words["tone"]) => Maybe<Block>} */
export const words = (text, tone) => text && { block: "words", text, tone };

/** @type {(choices: Maybe<Choice>[], layout?: Choices["layout"], title?: string) => Block} */
export const buttons = (choices, layout, title) => ({
  block: "choices",
  choices: present(choices),
  layout,
  title,
});

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(units: {id: string}[]) => string} */
export const named = (units) => [...new Set(units.map(({ id }) => id))].join(", ");

/** @type {<T>(hexes: Maybe<Hex>[], value: (hex: Hex) => T) => Record<Hex, T>} */
export const byHex = (hexes, value) => Object.fromEntries(present(hexes).map((hex) => [hex, value(hex)]));

/** @type {(hex: Hex) => string} */
export const terrainOf = (hex) => data.terrain.words[data.terrain.numbers[grid.hexes.indexOf(hex)]];

/** @type {(units: Unit[], title?: string) => Block} */
export const rows = (units, title) =>
  buttons(
    units.map(({ id, name, brief, face }) => ({ label: name, detail: brief, face, pick: ["units", id] })),
    "rows",
    title,
  );

/**
 * @param {Unit} unit
 * @param {Maybe<Hex>} hex
 * @returns {Offer}
 */
export function described({ name, about }, hex) {
  const subtitle = hex ? `${hex}: ${terrainOf(hex)}` : "Off the map";
  return {
    title: name,
    subtitle,
    blocks: about,
    shades: byHex([hex], () => "chosen"),
    focus: present([hex]),
  };
}

/**
 * @param {Hex} hex
 * @param {Unit[]} there
 * @returns {Offer}
 */
export function contents(hex, there) {
  if (there.length === 1) return described(there[0], hex);
  const blocks = [rows(there), words(!there.length && "No units are here.", "aside")];
  return { title: `Hex ${hex}`, subtitle: terrainOf(hex), blocks, shades: { [hex]: "chosen" } };
}

/** @type {(reading: Reading) => Maybe<Block>} */
export const unreadNotice = ({ unread }) =>
  words(
    unread.length > 0 && `The map does not show ${counted(unread.length, "typed line")}. See the sheet.`,
    "warning",
  );
