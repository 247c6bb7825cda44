// The panels for moving one unit: where it can go, and what it can do at a hex that is not empty.

/** @import { TurnReading } from "pad/turn/reading.js" */
/** @import { Choice, Phase } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Maybe, Offer } from "types/pad.js" */
/** @import { Piece, Route } from "types/turn.js" */
import { last, present } from "common/lists.js";
import { data } from "pad/data.js";
import { buttons, counted, named, rows, terrainOf, words } from "pad/offers.js";
import { goalOf, isOverfull, mayRun, moveLine } from "pad/turn/moves.js";
import { bestRoutes, isMined, routeOf } from "pad/turn/routes.js";
import { turn } from "pad/turn/tables.js";

export const DOUBT = "Earlier dice may change this, or call it off.";

export class Mover {
  /**
   * @param {TurnReading} reading
   * @param {Phase} phase
   * @param {Piece} unit
   */
  constructor(reading, phase, unit) {
    this.reading = reading;
    this.phase = phase;
    this.unit = unit;
    this.position = reading.after(phase);
    this.routes = bestRoutes(this.position, unit);
    this.entries = reading.entries.filter((entry) => entry.phase === phase);
    this.pick = ["units", unit.id];
  }

  /**
   * The lines for a route. An overrun has a line of its own, which names all who go in.
   * @param {Route} route
   * @param {string[]} party
   * @returns {string[]}
   */
  linesFor({ steps }, party = []) {
    const { position, unit } = this;
    const { way, word } = last(steps);
    const overruns = way?.how === "overrun";
    const path = steps.slice(0, overruns ? -1 : undefined).map(({ word }) => word);
    return present([
      path.length > 0 && moveLine(position, "move", unit.id, ...path),
      overruns && moveLine(position, word, "with", [...party, unit.id].join(", ")),
    ]);
  }

  /**
   * @param {Route} route
   * @param {Partial<Choice>} more
   * @returns {Choice}
   */
  going(route, more = {}) {
    const { reading, unit } = this;
    return reading.change({ label: `Move ${unit.id}`, pick: this.pick, ...more }, () => {
      const [at, [first, ...rest]] = [reading.place(this.phase), this.linesFor(route)];
      const start = moveLine(this.position, "move", `${unit.id} `);
      const above = reading.unread.includes(at - 1) ? "" : (reading.lines[at - 1] ?? "");
      return above.startsWith(start) && first.startsWith(start)
        ? reading.lines.toSpliced(at - 1, 1, `${above} ${first.slice(start.length)}`, ...rest)
        : reading.lines.toSpliced(at, 0, first, ...rest);
    });
  }

  /**
   * Going in with those that already overrun the hex. The unit's own moves are brought above that line.
   * @param {Route} route
   * @returns {Maybe<Choice>}
   */
  joining(route) {
    const { reading, unit } = this;
    const start = moveLine(this.position, last(route.steps).word, "with ");
    const overrun = this.entries.findLast(({ lines }) => reading.lines[lines[0]].startsWith(start));
    if (!overrun || overrun.units.includes(unit.id)) return null;
    const [at] = overrun.lines;
    const own = this.entries.flatMap(({ lines, units }) =>
      `${units}` === unit.id && lines[0] > at ? lines : [],
    );
    /** @type {Choice} */
    const choice = {
      label: "Join the overrun",
      tone: "go",
      detail: `With ${overrun.units.join(", ")}`,
      pick: this.pick,
    };
    const joined = reading.change(choice, () =>
      reading.lines
        .filter((_, n) => !own.includes(n))
        .toSpliced(at, 1, ...own.map((n) => reading.lines[n]), ...this.linesFor(route, overrun.units)),
    );
    return !joined.warnings?.length && joined;
  }

  /**
   * What the route costs or risks, in words.
   * @param {Route} route
   * @returns {string}
   */
  price(route) {
    const { id } = this.unit;
    const { way, hex = "" } = last(route.steps);
    const riders = this.position.riders(id);
    return present(
      [
        way?.lost ? `${id} is destroyed.` : way?.treads && `It costs ${counted(way.treads, turn.tread)}.`,
        way?.sheds && riders.length > 0 && `${riders.join(", ")} will get off there.`,
        way?.how === "through" && !this.unit.shares && "It cannot stop there.",
        route.hazard && `It may be ${route.hazard} there.`,
        isMined(route) && "It may set off a mine.",
        route.hex === hex &&
          !way?.lost &&
          isOverfull(this.position, hex, [id, ...riders]) &&
          "The hex is then too full, until a unit moves on.",
      ].map((one) => one || ""),
    ).join(" ");
  }

  /**
   * The panel for a hex with enemies or friends in it, where a tap could mean several things.
   * @param {Hex} hex
   * @param {Choice[]} others
   * @returns {Offer | undefined}
   */
  atHex(hex, others) {
    const { position, unit } = this;
    const routes = this.routes.filter((route) => goalOf(route) === hex);
    if (!routes.length) return undefined;
    const there = position.at(hex).filter((one) => one !== unit);
    const enemies = there.filter((one) => one.enemy);
    const ways = routes.flatMap((route) => {
      const { way } = last(route.steps);
      const joins = way?.how === "overrun" && this.joining(route);
      const label = joins ? "Overrun afterwards" : way ? way.verb : `Move ${unit.id} here`;
      const warnings = present([way?.lost && `${unit.id} is destroyed.`]);
      const tone = way?.lost ? "harm" : "go";
      return present([joins, this.going(route, { label, detail: this.price(route), warnings, tone })]);
    });
    // The big button never gives up a unit that could fire instead.
    const [main, ...rest] = ways[0].tone === "harm" ? [...others, ...ways] : [...ways, ...others];
    const trial = position.copy();
    trial.relyOn(unit.id, ...(main.label.startsWith("Join") ? [] : enemies.map(({ id }) => id)));
    return {
      title: enemies.length ? `${unit.id} against ${named(enemies)}` : `Hex ${hex}`,
      subtitle: `${hex}: ${terrainOf(hex)}`,
      blocks: [
        words(main.detail),
        words(trial.doubtful && DOUBT, "aside"),
        buttons(rest),
        rows(there, there.some((one) => one.own) ? "Or pick a unit here" : ""),
      ],
      shades: { [hex]: "chosen" },
      paths: [
        {
          hexes: present([position.hexes.get(unit.id), ...routes[0].steps.map(({ hex }) => hex)]),
          kind: "move",
        },
      ],
      main,
    };
  }

  /** @returns {Maybe<Choice>} */
  takingBack() {
    const { reading, unit } = this;
    const own = this.entries.filter(({ units }) => units.includes(unit.id));
    /** @type {(line: string, n: number) => string[]} */
    const without = (line, n) => {
      const others = own.find(({ lines }) => lines.includes(n))?.units.filter((id) => id !== unit.id);
      return others
        ? present([others.length > 0 && line.replace(/ with .*/, ` with ${others.join(", ")}`)])
        : [line];
    };
    const choice = { label: "Take back its move", pick: this.pick };
    return own.length > 0 && reading.change(choice, () => reading.lines.flatMap(without));
  }

  /** @returns {Offer & {more: Maybe<Choice>[]}} */
  offer() {
    const { reading, position, unit, phase, pick } = this;
    /** @type {Required<Pick<Offer, "taps" | "shades">> & {more: Maybe<Choice>[]}} */
    const offer = { taps: {}, shades: {}, more: [] };
    const { hex: here, hazard } = routeOf(position, unit);
    for (const route of this.routes) {
      const { hex, way, word } = last(route.steps);
      const ask = { label: `${way?.verb} again`, pick: ["go", unit.id, `${hex}`] };
      if (!hex) {
        const warnings = [`${unit.id} leaves the game, and cannot come back.`];
        offer.more.push(
          this.going(route, { label: `Leave by the ${word.slice(4)} edge`, warnings, pick: [] }),
        );
      } else if (hex === here) offer.more.push(ask);
      else {
        offer.taps[hex] = position.at(hex).length ? ask : this.going(route);
        const full = isOverfull(position, hex, [unit.id, ...position.riders(unit.id)]);
        if (way || !full) offer.shades[hex] = way ? "foe" : route.hazard || isMined(route) ? "risky" : "open";
      }
    }
    for (const errand of phase === data.phase ? (unit.errands ?? []) : []) {
      const changesSpeed = !errand.run && errand.rides === undefined;
      if (changesSpeed && reading.last.gone.has(unit.id)) continue;
      const warnings = present([errand.run?.wrecked && "This wrecks the train."]);
      const choice = { label: errand.label, detail: warnings[0], warnings, pick };
      offer.more.push(mayRun(position, unit, errand) && reading.adding(choice, phase, ...errand.lines));
    }
    offer.more.push(this.takingBack());
    const shades = Object.values(offer.shades);
    const hints = [
      hazard && `It may be ${hazard} here.`,
      shades.includes("open") && `Tap a green hex${here ? "" : " to enter"}.`,
      shades.includes("risky") && "Amber ones are risky.",
      shades.includes("foe") && "Tap a red hex to go in.",
      phase === "movement" && !position.moved.has(unit.id) && (unit.drift?.fault || unit.still),
    ];
    return {
      ...offer,
      blocks: [words(present(hints).join(" "))],
      ...(!here && { focus: Object.keys(offer.taps) }),
    };
  }
}
