// The strips of pieces in a set-up, and what is left to spend on them.

/** @import { Purchases } from "pad/setup/purchases.js" */
/** @import { Block, Choice } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Piece } from "types/setup.js" */
import { grouped, last, present } from "common/lists.js";
import { buttons } from "pad/offers.js";
import { withPiece } from "pad/setup/purchases.js";
import { shop } from "pad/setup/shop.js";

/**
 * @param {Purchases} bought
 * @param {Choice} choice
 * @param {Piece} piece
 * @param {Hex | null} hex
 * @returns {Choice}
 */
export function buying(bought, choice, piece, hex) {
  return bought.change(choice, () => withPiece(bought.lines, piece, hex, bought.unread));
}

/**
 * Every piece, in an order that never changes, and then the reserves that have been bought.
 * @param {Purchases} bought
 * @param {string} [held]
 * @returns {Block[]}
 */
export function strips(bought, held) {
  /** @type {(reserves: boolean) => Choice[]} */
  const chips = (reserves) =>
    Object.entries(shop.pieces).flatMap(([key, piece]) => {
      const offers = bought.affordable(piece);
      const { cost, purse, limited } = offers[0] ?? last(piece.offers);
      const detail = limited && !shop.purses[purse].owed ? `costs ${cost}` : `${bought.leftIn(purse)} left`;
      const chip = {
        label: `${reserves ? "Reserve " : ""}${piece.name}`,
        detail,
        face: piece.face,
        off: !offers.length,
      };
      if (piece.reserve !== reserves) return [];
      return reserves
        ? buying(bought, chip, piece, null)
        : { ...chip, on: key === held, pick: key === held ? [] : ["piece", key] };
    });
  const waiting = [
    ...grouped(
      bought.taken.filter(({ hex }) => !hex),
      ({ piece }) => piece,
    ),
  ].map(([piece, some]) =>
    bought.change({ label: `Give back ${piece.name}`, detail: `have ${some.length}`, face: piece.face }, () =>
      bought.without(last(some)),
    ),
  );
  return [
    buttons(chips(false), "strip"),
    buttons(chips(true), "strip", "Buy reserves, to enter later"),
    buttons(waiting, "strip", "Your reserves. Tap one to give it back."),
  ];
}

/**
 * What is left in each purse. Those that pay for `first` lead, as the line may be cut short.
 * @param {Purchases} bought
 * @param {Piece} [first]
 * @returns {string}
 */
export function left(bought, first) {
  const keys = new Set([...(first?.offers ?? []).map(({ purse }) => purse), ...Object.keys(shop.purses)]);
  const sums = [...keys].map(
    (key) => bought.leftIn(key) > 0 && `${bought.leftIn(key)} ${shop.purses[key].label}`,
  );
  return present(sums).length ? `Left: ${present(sums).join(", ")}` : "Nothing is left to spend";
}
