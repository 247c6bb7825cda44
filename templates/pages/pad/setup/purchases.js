// Reading a set-up's lines: paying for each piece, and saying why one cannot be bought or placed.

/** @import { Choice } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Limit, Deal, Piece, Purchase } from "types/setup.js" */
import { total } from "common/lists.js";
import { data, grid } from "pad/data.js";
import { changing, ordersIn, placeFor } from "pad/lines.js";
import { hexesIn, shop } from "pad/setup/shop.js";

const HEXES_IN_A_LINE = 6; // Mail programs wrap long lines.
const pieces = Object.values(shop.pieces);

/**
 * The line for several of one piece. Reserves have no hexes.
 * @param {Piece} piece
 * @param {(Hex | null)[]} hexes
 * @returns {string}
 */
function lineFor({ reserve, squads, code, words }, hexes) {
  return reserve ? `reserve ${hexes.length * (squads || 1)} ${code}` : `place ${words} at ${hexes.join(" ")}`;
}

/**
 * The inverse of `lineFor`. The judge makes reserve squads into the largest counters that it can.
 * @param {string} line
 * @returns {{piece: Piece, hexes: (Hex | null)[]} | undefined}
 */
function runOf(line) {
  const count = +(line.match(/^reserve (\d\d?) /)?.[1] ?? 0);
  const runs = pieces.map((piece) => {
    const many = !piece.squads || piece === pieces.find((one) => one.reserve && one.code === piece.code);
    const copies = many ? Math.floor(count / (piece.squads || 1)) : 1;
    return {
      piece,
      hexes: piece.reserve ? Array(copies).fill(null) : (line.split(" at ")[1]?.split(" ") ?? []),
    };
  });
  return runs.find(({ piece, hexes }) => hexes.length && lineFor(piece, hexes) === line);
}

/**
 * The lines with one more piece. They stay in the order tapped, which decides the budget that pays for each.
 * @param {string[]} lines
 * @param {Piece} piece
 * @param {Hex | null} hex
 * @param {number[]} unread
 * @returns {string[]}
 */
export function withPiece(lines, piece, hex, unread = []) {
  const at = placeFor(lines);
  const above = unread.includes(at - 1) ? undefined : runOf(lines[at - 1] ?? "");
  const longer =
    above?.piece === piece && above.hexes.length < HEXES_IN_A_LINE && lineFor(piece, [...above.hexes, hex]);
  return longer && runOf(longer)?.piece === piece
    ? lines.with(at - 1, longer)
    : lines.toSpliced(at, 0, lineFor(piece, [hex]));
}

export class Purchases {
  /** @type {Purchase[]} */
  taken = [];
  /** @type {Map<string, string>} */
  schedules = new Map(); // each unit's line

  /** @param {string[]} lines */
  constructor(lines) {
    const { orders, late } = ordersIn(lines);
    this.lines = lines;
    this.unread = [...orders.filter(([n, line]) => !this.follow(line, n)).map(([n]) => n), ...late];
  }

  /**
   * @param {string} text
   * @param {number} line
   * @returns {boolean}
   */
  follow(text, line) {
    const due = shop.schedules.find(({ unit, turns }) =>
      turns.some((turn) => text === `schedule ${unit} turn ${turn}`),
    );
    if (due) return !this.schedules.has(due.unit) && !!this.schedules.set(due.unit, text);
    const [run, before] = [runOf(text), [...this.taken]];
    const bought = run?.hexes.every((hex) => {
      const { offer } = this.offerFor(run.piece, hex);
      return offer && this.taken.push({ piece: run.piece, offer, hex, line });
    });
    if (!bought) this.taken = before;
    return !!bought;
  }

  /**
   * The lines with this piece taken out, or moved to another hex.
   * @param {Purchase} purchase
   * @param {Hex} [to]
   * @returns {string[]}
   */
  without(purchase, to) {
    const { line, piece } = purchase;
    const run = this.taken.filter((one) => one.line === line && (one !== purchase || to));
    const hexes = run.map((one) => (one === purchase && to) || one.hex);
    return this.lines.toSpliced(line, 1, ...(hexes.length ? [lineFor(piece, hexes)] : []));
  }

  /**
   * @param {Choice} choice
   * @param {() => string[]} edit
   * @returns {Choice}
   */
  change(choice, edit) {
    return changing(this, (lines) => new Purchases(lines), edit, choice);
  }

  /**
   * @param {string} purse
   * @returns {number}
   */
  leftIn(purse) {
    return (
      shop.purses[purse].total - total(this.taken, ({ offer }) => (offer.purse === purse ? offer.cost : 0))
    );
  }

  /**
   * @param {Piece} piece
   * @returns {Deal[]}
   */
  affordable(piece) {
    const offers = piece.offers.filter(({ purse, cost, most }) => {
      const bought = this.taken.filter((one) => one.piece.code === piece.code && one.offer.purse === purse);
      return cost <= this.leftIn(purse) && bought.length < (most ?? Infinity);
    });
    return offers[0]?.binding ? offers.slice(0, 1) : offers;
  }

  /**
   * @param {Limit} limit
   * @returns {number}
   */
  strengthIn({ area }) {
    return total(this.taken, ({ piece, offer, hex }) =>
      offer.limited && hexesIn(area).has(hex) ? piece.strength : 0,
    );
  }

  /**
   * The offer that would pay for one more piece in the hex, or why none would.
   * @param {Piece} piece
   * @param {Hex | null} hex
   * @param {Deal[]} offers
   * @returns {{offer?: Deal, why?: string}}
   */
  offerFor(piece, hex, offers = this.affordable(piece)) {
    if (!offers.length) return { why: `You cannot take another ${piece.words}.` };
    if (piece.reserve) return { offer: offers[0] };
    const here = this.taken.filter((one) => one.hex === hex);
    const zoned = offers.filter((offer) => hexesIn(shop.areas[offer.area]).has(hex));
    if (!hex || !zoned.length) return { why: `It cannot start in ${hex}.` };
    const offer = zoned.find(({ single }) => !single || !here.some((one) => one.offer.single === single));
    if (!offer) return { why: "These go one to a hex." };
    if (here.some((one) => one.piece.fills || piece.fills)) return { why: "A crater has its hex to itself." };
    const friends = [
      ...here.map((one) => one.piece),
      ...data.units.filter((unit) => unit.hex === hex && !unit.enemy),
    ];
    if (total([piece, ...friends], (one) => one.bulk) > data.room) return { why: `${data.crowded}.` };
    const { apart = 0 } = offer;
    if (this.taken.some((one) => one.offer.apart && one.hex && grid.distance(one.hex, hex) < apart)) {
      return { why: `These must be ${apart} hexes apart.` };
    }
    const over =
      offer.limited &&
      shop.limits.find(
        (limit) => hexesIn(limit.area).has(hex) && this.strengthIn(limit) + piece.strength > limit.most,
      );
    return over ? { why: `The ${over.name} area may hold ${over.most} attack points.` } : { offer };
  }
}
