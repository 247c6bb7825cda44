// The Set up tab, where the player picks a piece and taps its hexes.

import { shaded } from "common/board.js";
/** @import { Child } from "common/elements.js" */
/** @import { Hex } from "types/map.js" */
/** @import { TabView } from "types/pad.js" */
/** @import { Piece, Purchase } from "types/setup.js" */
import { html } from "common/elements.js";
import { grouped, last } from "common/lists.js";
import { aside, button, counterPicture, row, toggle, warning } from "common/widgets.js";
import { board, grid } from "pad/data.js";
import { change, plan } from "pad/plan.js";
import { redrawFromTop } from "pad/redraw.js";
import { Purchases } from "pad/setup/purchases.js";
import { hexesIn, shop } from "pad/setup/shop.js";
import { OVERVIEW_SCALE } from "pad/tabs.js";

const placeable = Object.keys(shop.pieces).filter((key) => !shop.pieces[key].reserve);

/** @type {(purchase: Purchase) => void} */
const remove = ({ placement }) => change(() => plan.placed.splice(plan.placed.indexOf(placement), 1));

/** @returns {void} */
function suggest() {
  change(() => {
    plan.placed = shop.sample.map((placement) => ({ ...placement }));
    for (const { unit, turns } of shop.schedules) plan.schedule[unit] ??= turns[0];
  });
  board.reveal(
    plan.placed.map(({ hex }) => hex),
    OVERVIEW_SCALE,
  );
}

/**
 * @param {Purchases} purchases
 * @returns {Child}
 */
function budgetRow(purchases) {
  const sums = [
    ...Object.entries(shop.purses).map(([key, { label }]) => `${label}: ${purchases.leftIn(key)} left`),
    ...shop.limits.map(
      (limit) => `${limit.name} (blue): ${purchases.strengthIn(limit)} of ${limit.most} attack`,
    ),
  ];
  return row(sums.map((words) => html("span", { class: "purse" }, words)));
}

/** @returns {Child} */
function scheduleRows() {
  return shop.schedules.map(({ unit, turns }) =>
    row(
      `${unit} enters on turn`,
      turns.map((turn) =>
        toggle(`${turn}`, plan.schedule[unit] === turn, () => change(() => (plan.schedule[unit] = turn))),
      ),
    ),
  );
}

export class PlaceTab {
  name = "Set up";
  /** @type {string | undefined} */
  chosen = placeable[0];
  /** @type {Hex | null} */
  tapped = null;
  /** @type {string | undefined} */
  refusal = "";

  /** @returns {Piece | undefined} */
  get piece() {
    return this.chosen ? shop.pieces[this.chosen] : undefined;
  }

  /** @param {Hex} hex */
  tap(hex) {
    const { chosen } = this;
    const before = new Purchases(plan.placed);
    const { offer, why } = this.piece ? before.offerFor(this.piece, hex) : {};
    this.tapped = hex;
    this.refusal = before.taken.some((one) => one.hex === hex) ? "" : why;
    if (!chosen || !offer) return;
    change(() => plan.placed.push({ piece: chosen, hex }));
    const after = new Purchases(plan.placed);
    const left = placeable.filter((key) => after.affordable(shop.pieces[key]).length);
    if (!left.includes(chosen)) this.chosen = left[0] ?? chosen;
  }

  /** @param {string} key */
  pick(key) {
    this.chosen = key;
    this.tapped = null;
    this.refusal = "";
    redrawFromTop();
  }

  /**
   * @param {string} key
   * @param {Purchases} purchases
   * @returns {Element}
   */
  pieceButton(key, purchases) {
    const piece = shop.pieces[key];
    const offers = purchases.affordable(piece);
    const { cost, binding } = offers[0] ?? piece.offers[0];
    const price = !binding && html("small", {}, `\u00a0${cost}`);
    const label = piece.face === undefined ? piece.about : [counterPicture(piece.face), price];
    const more = { "aria-label": key, title: piece.about, disabled: !offers.length };
    if (piece.reserve)
      return button(label, () => change(() => plan.placed.push({ piece: key, hex: null })), more);
    return toggle(label, key === this.chosen, () => this.pick(key), more);
  }

  /** @returns {TabView} */
  show() {
    const { piece } = this;
    const purchases = new Purchases(plan.placed);
    const offers = piece ? purchases.affordable(piece) : [];
    const open = grid.hexes.filter((hex) => piece && purchases.offerFor(piece, hex, offers).offer);
    const reserves = Object.keys(shop.pieces).filter((key) => shop.pieces[key].reserve);
    const reserved = grouped(
      purchases.taken.filter(({ hex }) => !hex),
      (one) => one.piece.words,
    );
    const here = purchases.taken.filter(({ hex }) => hex && hex === this.tapped);
    const advice = offers.length ? "Tap a green hex." : "Pick another piece.";
    return {
      shades: [
        ...shaded(open, "open"),
        ...shop.limits.flatMap(({ area }) => shaded([...hexesIn(area)], "limit")),
      ],
      panel: [
        budgetRow(purchases),
        warning(this.refusal) || (piece && aside(`${piece.about}. `, advice)),
        row(
          !plan.placed.length && button("Suggest a set-up", suggest),
          here.map((one) => button(`Remove ${one.piece.words} from ${one.hex}`, () => remove(one))),
        ),
        row(placeable.map((key) => this.pieceButton(key, purchases))),
        reserves.length > 0 && aside("Tap to add to the force that enters later:"),
        row(reserves.map((key) => this.pieceButton(key, purchases))),
        row(
          [...reserved].map(([words, some]) =>
            button(`${some.length} \u00d7 ${words}: remove one`, () => remove(last(some))),
          ),
        ),
        scheduleRows(),
      ],
    };
  }
}
