// The Move and 2nd move tabs, where the player taps a unit, then the hex to go to or each hex of the path.

/** @import { Child } from "common/elements.js" */
/** @import { Choices } from "pad/turn/routes.js" */
/** @import { Hex } from "types/map.js" */
/** @import { TabView } from "types/pad.js" */
/** @import { Errand, OwnUnit, Route, Step } from "types/turn.js" */
import { shaded } from "common/board.js";
import { html } from "common/elements.js";
import { last } from "common/lists.js";
import { aside, button, row, toggle, warning } from "common/widgets.js";
import { board } from "pad/data.js";
import { change, plan } from "pad/plan.js";
import { redrawFromTop } from "pad/redraw.js";
import { describe } from "pad/turn/describe.js";
import {
  carriersOf,
  chosenErrands,
  positions,
  routeOf,
  stackingWarnings,
  unitsIn,
} from "pad/turn/positions.js";
import { choices, stepWord } from "pad/turn/routes.js";
import { ownUnits } from "pad/turn/tables.js";

/** @typedef {Choices & {route?: Route}} Options A unit's route so far, and how it can go on. */

/** @type {(route: Route) => Hex | undefined} */
const goalOf = (route) => last(route.steps).hex;

/**
 * @param {OwnUnit} unit
 * @param {Errand} errand
 * @returns {Element}
 */
function errandButton(unit, { group, label }) {
  const key = `${unit.id} ${group}`;
  const on = plan.errands[key] === label;
  return toggle(label, on, () => change(() => (plan.errands[key] = on ? undefined : label)));
}

/**
 * @param {OwnUnit} unit
 * @param {Options} options
 * @returns {string | undefined}
 */
function advice(unit, { route, reach }) {
  if (!route) return carriersOf(unit).during && !unit.still ? "It goes with its carrier." : unit.still;
  const path = route.steps.map(stepWord).join(" ");
  const risk = route.hazard ? ` It may be ${route.hazard} there.` : "";
  if (path)
    return `Path: ${path}.${risk} ${reach.size ? "Tap on, or pick another unit." : "Pick another unit."}`;
  if (!reach.size) return "It cannot move now.";
  const risky = [...reach.values()].some((way) => way.hazard) ? " In amber ones it may bog down." : "";
  return `Tap a green hex${route.hex ? "" : " to enter the map"}.${risky}`;
}

export class MoveTab {
  /** @type {OwnUnit | null} */
  unit = null;
  /** @type {Hex | null} */
  tapped = null;
  /**
   * The unit that was picked before, if it could move into the tapped hex.
   * @type {OwnUnit | null}
   */
  previous = null;
  /** @type {Options | undefined} */
  lastOptions;

  /** @param {boolean} second Whether this is the tab of the second movement phase. */
  constructor(second) {
    this.second = second;
    this.name = second ? "2nd move" : "Move";
    this.units = ownUnits.filter((unit) => !second || unit.walk?.second);
  }

  /**
   * @param {OwnUnit | null} unit
   * @returns {Options}
   */
  options(unit) {
    const route = unit && routeOf(unit, this.second);
    if (!route) return { reach: new Map(), meetings: [] };
    if (this.lastOptions?.route !== route) this.lastOptions = { route, ...choices(route) };
    return this.lastOptions;
  }

  /**
   * A tap on a friend picks it. Moving into its hex is then offered as a button.
   * @param {Hex} hex
   */
  tap(hex) {
    const hexes = positions(this.second);
    const friends = this.units.filter((unit) => hexes.get(unit.id) === hex);
    const way = this.options(this.unit).reach.get(hex);
    this.tapped = hex;
    this.previous = friends.length && way ? this.unit : null;
    const index = this.unit ? friends.indexOf(this.unit) : -1;
    if (friends.length) this.unit = friends[(index + 1) % friends.length];
    else if (way) this.go(way);
  }

  /** @param {OwnUnit} unit */
  select(unit) {
    this.unit = unit;
    this.tapped = null;
    this.previous = null;
  }

  /** @param {OwnUnit} unit */
  pick(unit) {
    this.select(unit);
    redrawFromTop();
    const { route, reach } = this.options(unit);
    board.reveal(route ? [route.hex, ...reach.keys()] : [positions(this.second).get(unit.id)]);
  }

  /** @param {{unit: OwnUnit, steps: Step[]}} route */
  go({ unit, steps }) {
    this.select(unit);
    change(() => {
      plan[this.second ? "seconds" : "moves"][unit.id] = steps;
      if (!this.second) delete plan.seconds[unit.id];
    });
  }

  /**
   * @param {OwnUnit} unit
   * @returns {Element}
   */
  unitButton(unit) {
    const done = !!routeOf(unit, this.second)?.steps.length || chosenErrands(unit).length > 0;
    const label = [
      unit.id,
      !unit.id.startsWith(unit.type) && html("small", {}, unit.type),
      done && " \u2713",
    ];
    return toggle(label, unit === this.unit, () => this.pick(unit), {
      "aria-label": unit.id,
      class: done && "done",
    });
  }

  /**
   * The buttons for what the picked unit can do.
   * @param {OwnUnit} unit
   * @param {Options} options
   * @returns {Child}
   */
  actionRow(unit, { route, meetings }) {
    const instead = this.tapped && this.options(this.previous).reach.get(this.tapped);
    /** @type {(way: Route) => boolean} */
    const stays = (way) => goalOf(way) === route?.hex;
    const offered = meetings.filter((way) => !goalOf(way) || goalOf(way) === this.tapped || stays(way));
    return row(
      instead && button(`Move ${instead.unit.id} here instead`, () => this.go(instead)),
      offered.map((way) =>
        button(`${way.label}${stays(way) ? " again" : ""}`, () => this.go(way), {
          class: goalOf(way) && "go",
        }),
      ),
      !this.second && unit.errands.map((errand) => errandButton(unit, errand)),
      !!route?.steps.length && button("Clear its move", () => this.go({ unit, steps: [] })),
    );
  }

  /** @returns {TabView} */
  show() {
    const { unit, tapped } = this;
    const hexes = positions(this.second);
    const options = this.options(unit);
    const { reach, meetings } = options;
    const others = tapped
      ? unitsIn(hexes, tapped).filter((one) => !one.own || !this.units.includes(one))
      : [];
    return {
      shades: [
        ...[...reach].flatMap(([hex, way]) => shaded([hex], way.hazard ? "risky" : "open")),
        ...shaded(meetings.map(goalOf), "foe"),
        [unit && hexes.get(unit.id), "chosen"],
      ],
      panel: [
        others.map(describe),
        unit
          ? [
              describe(unit),
              aside(advice(unit, options), meetings.some(goalOf) && " Tap a red hex to go in."),
            ]
          : html(
              "p",
              {},
              `Tap one of your units, on the map or here.${this.second ? " These move again after firing." : ""}`,
            ),
        stackingWarnings(this.second).map(warning),
        unit && this.actionRow(unit, options),
        row(this.units.filter((one) => one.walk || one.errands.length).map((one) => this.unitButton(one))),
      ],
    };
  }
}
