// Paying for the pieces that the player has placed, and saying why one cannot be bought or placed.

/** @import { Hex } from "types/map.js" */
/** @import { Limit, Offer, Piece, Placement, Purchase } from "types/setup.js" */
import { total } from "common/lists.js";
import { data, grid } from "pad/data.js";
import { hexesIn, shop } from "pad/setup/shop.js";

export class Purchases {
  /** @type {Purchase[]} */
  taken = [];
  /** @type {string[]} */
  refusals = [];

  /** @param {Placement[]} placements */
  constructor(placements) {
    for (const placement of placements) {
      const piece = shop.pieces[placement.piece];
      const { offer, why } = this.offerFor(piece, placement.hex);
      if (offer) this.taken.push({ placement, piece, offer, hex: placement.hex });
      else this.refusals.push(`${piece.words} is left out. ${why}`);
    }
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
   * @returns {Offer[]}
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
   * @param {Offer[]} offers
   * @returns {{offer?: Offer, why?: string}}
   */
  offerFor(piece, hex, offers = this.affordable(piece)) {
    if (!offers.length) return { why: `You cannot take another ${piece.words}.` };
    if (piece.reserve) return { offer: offers[0] };
    const here = this.taken.filter((one) => one.hex === hex);
    const zoned = offers.filter((offer) => hexesIn(shop.areas[offer.area]).has(hex));
    if (!hex || !zoned.length) return { why: `${piece.words} cannot start in ${hex}.` };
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
