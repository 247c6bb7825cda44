// The panels of a set-up. A tap on a placed piece only picks it: stacking another there takes a button.

/** @import { Choice, Pick } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Maybe, Offer } from "types/pad.js" */
/** @import { Piece, Purchase } from "types/setup.js" */
import { grouped, present } from "common/lists.js";
import { data, grid } from "pad/data.js";
import { placeFor } from "pad/lines.js";
import { buttons, byHex, contents, described, terrainOf, unreadNotice, words } from "pad/offers.js";
import { Purchases, withPiece } from "pad/setup/purchases.js";
import { hexesIn, shop } from "pad/setup/shop.js";
import { buying, left, strips } from "pad/setup/strips.js";

/** @returns {string[]} */
function suggestion() {
  const schedules = shop.schedules.map(({ unit, turns }) => `schedule ${unit} turn ${turns[0]}`);
  return shop.sample.reduce((lines, { piece, hex }) => withPiece(lines, shop.pieces[piece], hex), schedules);
}

const NEAR = 3; // hexes
const sampled = present(shop.sample.map(({ hex }) => hex));
/** @type {(hex: Hex) => Hex[]} */
const around = (hex) => sampled.filter((other) => grid.distance(hex, other) <= NEAR);

/** The thick of the suggested set-up. All of it may be too wide to show. */
export const middle = sampled.map(around).sort((a, b) => b.length - a.length)[0] ?? [];

export class Placing {
  /** @param {string[]} lines */
  constructor(lines) {
    this.bought = new Purchases(lines);
    this.laid = this.bought.taken.filter(({ hex }) => hex);
  }

  /**
   * @param {Pick} pick
   * @returns {Offer}
   */
  offer([kind, first, ...rest]) {
    const unit = data.units.find(({ id }) => kind === "units" && id === first);
    const there = data.units.filter(({ hex }) => hex === first);
    /** @type {Maybe<Offer>} */
    const picked =
      (kind === "piece" && this.inHand(first, rest[0])) ||
      (kind === "laid" && this.onMap(first, +rest[0], rest[1])) ||
      (kind === "hex" && contents(first, there)) ||
      (unit && described(unit, unit.hex));
    const offer = picked || this.nothing();
    const markers = grouped(
      this.laid.filter(({ piece }) => !piece.face),
      ({ hex }) => hex,
    );
    return {
      ...offer,
      taps: { ...offer.taps, ...this.tapsOnPieces(kind === "piece" ? first : "") },
      shades: {
        ...byHex(
          shop.limits.flatMap(({ area }) => [...hexesIn(area)]),
          () => "limit",
        ),
        ...offer.shades,
      },
      counters: [
        ...data.units,
        ...this.laid.flatMap(({ piece: { words, face }, hex }) =>
          face ? { id: `${words} in ${hex}`, face, hex } : [],
        ),
      ],
      tags: byHex([...markers.keys()], (hex) =>
        `${markers.get(hex)?.map(({ piece }) => piece.words)}`.toLowerCase(),
      ),
      end: { label: "Finish", sends: "turn" },
    };
  }

  /**
   * @param {string} held
   * @returns {Record<Hex, Choice>}
   */
  tapsOnPieces(held) {
    return byHex(
      this.laid.map(({ hex }) => hex),
      (hex) => ({ label: hex, pick: ["laid", hex, "0", held] }),
    );
  }

  /** @returns {Offer} */
  nothing() {
    const { bought } = this;
    const { lines } = bought;
    const [strip, ...reserves] = strips(bought);
    const schedules = shop.schedules.map(({ unit, turns }) => {
      const now = bought.schedules.get(unit);
      const chips = turns.map((turn) => {
        const line = `schedule ${unit} turn ${turn}`;
        return bought.change({ label: `Turn ${turn}`, on: line === now }, () =>
          now ? lines.with(lines.indexOf(now), line) : lines.toSpliced(placeFor(lines), 0, line),
        );
      });
      return buttons(chips, "strip", `When does ${unit} enter?`);
    });
    const fresh = !bought.taken.length && !bought.schedules.size && suggestion().length > 0;
    const hint = fresh
      ? "Tap a piece, or start from a suggestion."
      : "Tap a piece here to add it, or on the map to move it.";
    return {
      idle: true,
      title: "Set up your forces",
      subtitle: left(bought),
      blocks: [strip, unreadNotice(bought), ...reserves, ...schedules, words(shop.sample.length > 0 && hint)],
      focus: `${lines}`.endsWith(`${suggestion()}`) ? middle : [],
      main:
        fresh &&
        bought.change({ label: "Suggest a set-up", tone: "go" }, () =>
          lines.toSpliced(placeFor(lines), 0, ...suggestion()),
        ),
    };
  }

  /**
   * @param {string} key
   * @param {Hex} [tapped] A hex where it cannot go.
   * @returns {Offer | false}
   */
  inHand(key, tapped) {
    const { bought } = this;
    const piece = shop.pieces[key];
    const offers = bought.affordable(piece);
    if (!offers.length) return false;
    const free = this.free(bought, piece);
    const [strip, ...reserves] = strips(bought, key);
    const limits = shop.limits.map(
      (limit) => `The ${limit.name} area has ${bought.strengthIn(limit)} of its ${limit.most} attack points.`,
    );
    const why = tapped && bought.offerFor(piece, tapped).why;
    return {
      title: `${piece.name}: tap a hex`,
      subtitle: left(bought, piece),
      blocks: [
        strip,
        words(why, "warning") || words([`${piece.about}.`, ...limits].join(" "), "aside"),
        ...reserves,
      ],
      taps: {
        ...byHex(grid.hexes, (hex) => ({ label: hex, pick: ["piece", key, hex] })),
        ...byHex(free, (hex) => buying(bought, { label: "Place", pick: ["piece", key] }, piece, hex)),
      },
      shades: byHex(free, () => "open"),
      main: { label: "Done" },
    };
  }

  /**
   * @param {Purchases} bought
   * @param {Piece} piece
   * @returns {Hex[]}
   */
  free(bought, piece) {
    const offers = bought.affordable(piece);
    return grid.hexes.filter(
      (hex) => !this.laid.some((one) => one.hex === hex) && bought.offerFor(piece, hex, offers).offer,
    );
  }

  /**
   * @param {Hex} hex
   * @param {number} number Of the piece, among those in the hex.
   * @param {string} held The piece that was in hand, or "".
   * @returns {Offer | false}
   */
  onMap(hex, number, held) {
    const { bought } = this;
    const there = this.laid.filter((one) => one.hex === hex);
    /** @type {Purchase | undefined} */
    const laid = there[number];
    if (!laid) return false;
    const [pick, other] = [held ? ["piece", held] : [], shop.pieces[held]];
    const free = this.free(new Purchases(bought.without(laid)), laid.piece);
    const chips = there.map(({ piece }, n) => ({
      label: piece.name,
      face: piece.face,
      on: n === number,
      pick: ["laid", hex, `${n}`, held],
    }));
    return {
      title: laid.piece.name,
      subtitle: free.length ? "Tap a green hex to move it there." : "It can move to no empty hex.",
      blocks: [
        buttons([
          bought.change({ label: "Remove", pick }, () => bought.without(laid)),
          other &&
            bought.offerFor(other, hex).offer &&
            buying(bought, { label: `Stack a new ${other.name} here`, pick }, other, hex),
        ]),
        there.length > 1 && buttons(chips, "strip"),
        words(`${laid.piece.about}. ${hex}: ${terrainOf(hex)}.`, "aside"),
      ],
      taps: byHex(free, (to) => bought.change({ label: "Move it", pick }, () => bought.without(laid, to))),
      shades: { ...byHex(free, () => "open"), [hex]: "chosen" },
      main: { label: "Leave it here", pick },
    };
  }
}
