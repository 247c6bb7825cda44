// The Missile tab, where the player picks a cruise missile, then taps its waypoints. The last is the target.

/** @import { Hex } from "types/map.js" */
/** @import { TabView } from "types/pad.js" */
/** @import { Launch } from "types/turn.js" */
import { shaded } from "common/board.js";
import { last } from "common/lists.js";
import { aside, button, row, toggle } from "common/widgets.js";
import { grid } from "pad/data.js";
import { change, plan } from "pad/plan.js";
import { redraw } from "pad/redraw.js";
import { flightOf, OFFBOARD } from "pad/turn/flights.js";
import { launchLine } from "pad/turn/orders.js";
import { positions } from "pad/turn/positions.js";
import { missiles } from "pad/turn/tables.js";

export class MissileTab {
  name = "Missile";
  /** @type {string | undefined} */
  from;
  index = plan.launches.length; // of the launch being drawn

  /**
   * @param {string} [from] A crawler's id, or `OFFBOARD`.
   * @param {Launch} [launch] One that is already drawn.
   */
  pick(from, launch) {
    this.from = from;
    this.index = launch ? plan.launches.indexOf(launch) : plan.launches.length;
    redraw();
  }

  /** @param {Hex} hex */
  tap(hex) {
    const hexes = positions();
    if (!this.from) {
      const from = missiles.crawlers.find((id) => hexes.get(id) === hex);
      return this.pick(
        from,
        plan.launches.find((one) => one.from === from),
      );
    }
    const launch = plan.launches[this.index] ?? { from: this.from, points: [] };
    const entering = this.from === OFFBOARD && !launch.points.length;
    const longer = { ...launch, points: [...launch.points, hex] };
    const [before, after] = [launch, longer].map((one) => flightOf(one, hexes).length);
    if (after <= before || (entering && !missiles.gates.includes(hex))) return;
    this.index = Math.min(this.index, plan.launches.length);
    change(() => (plan.launches[this.index] = longer));
  }

  /** @returns {void} */
  drop() {
    change(() => plan.launches.splice(this.index, 1));
    this.pick();
  }

  /** @returns {TabView} */
  show() {
    const launch = plan.launches.at(this.index);
    const hexes = positions();
    const left = missiles.offboard - plan.launches.filter(({ from }) => from === OFFBOARD).length;
    const unused = missiles.crawlers.filter(
      (id) => hexes.get(id) && !plan.launches.some(({ from }) => from === id),
    );
    const entering = this.from === OFFBOARD && !launch;
    const blast = launch
      ? grid.hexes.filter((hex) => grid.distance(hex, last(launch.points)) <= missiles.blast)
      : [];
    let advice = "Tap each waypoint; the last is the target. It may not cross its own path.";
    if (!this.from) advice = "Pick a missile to launch.";
    if (entering) advice = "Tap the green hex at which it enters.";
    return {
      shades: [
        ...shaded(entering ? missiles.gates : [], "open"),
        ...shaded(blast, "blast"),
        [this.from && hexes.get(this.from), "chosen"],
      ],
      panel: [
        aside(advice, launch && " Red is the farthest that the blast can reach, your own units included."),
        row(
          unused.map((id) => toggle(id, id === this.from, () => this.pick(id))),
          left > 0 && toggle(`From off the map (${left})`, entering, () => this.pick(OFFBOARD)),
          plan.launches.map((one) =>
            toggle(launchLine(one, hexes), one === launch, () => this.pick(one.from, one)),
          ),
          launch && button("Drop it", () => this.drop()),
        ),
      ],
    };
  }
}
