// Answering a pick in a turn: nothing, a hex or a unit here, and any other in the module that knows it.

/** @import { Choice, Pick, Question } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Maybe, Offer } from "types/pad.js" */
/** @import { Arm, Piece, Target } from "types/turn.js" */
import { present } from "common/lists.js";
import { buttons, byHex, contents, counted, described, unreadNotice, words } from "pad/offers.js";
import { attacking, attackPanel, planned } from "pad/turn/fire-offers.js";
import { sources } from "pad/turn/flights.js";
import { targetsInReach } from "pad/turn/guns.js";
import { launchPanel } from "pad/turn/missile-offers.js";
import { Mover } from "pad/turn/move-offers.js";
import { mayRun } from "pad/turn/moves.js";
import { TurnReading } from "pad/turn/reading.js";
import { canMove } from "pad/turn/routes.js";
import { ownUnits, phases, turn, units, unitsById } from "pad/turn/tables.js";

/** @type {Record<string, string>} */
const TITLES = { movement: "Move", fire: "Fire", "second movement": "Second move" };
const UNCOVERS = "Send your moves first. The enemy is then uncovered, and you can fire.";

export class Picking {
  /** @param {Question} question */
  constructor({ lines, phase }) {
    this.reading = new TurnReading(lines);
    this.phase = phase ?? phases.find((one) => one === this.reading.entries.at(-1)?.phase) ?? phases[0];
    this.position = this.reading.after(this.phase);
    this.fires = phases.includes("fire") && this.phase !== "second movement";
    /** @type {Map<Target, Arm[]>} */
    this.targets = this.fires ? targetsInReach(this.reading.after("fire")) : new Map();
    /** @type {Set<Piece>} */
    this.gunners = new Set([...this.targets.values()].flat().map(({ unit }) => unit));
    this.sources = this.fires ? sources(this.reading.after("fire")) : [];
    const { position } = this;
    this.fresh = ownUnits.filter(
      (unit) =>
        !position.moved.has(unit.id) &&
        (canMove(position, unit) ||
          (this.phase === "movement" && unit.errands?.some((one) => one.run && mayRun(position, unit, one)))),
    );
  }

  /**
   * @param {Pick} pick
   * @returns {Offer}
   */
  offer(pick) {
    const { reading, position, phase } = this;
    const offer = this.picked(pick) ?? this.nothing();
    const busy = phase === "fire" ? this.gunners : new Set(this.fresh);
    const seconds = phases.includes("second movement") && phase !== "second movement";
    return {
      ...offer,
      phase,
      counters: units.map((unit) => ({
        ...unit,
        hex: position.hexes.get(unit.id),
        spent: unit.own && !busy.has(unit) && (phase !== "movement" || position.moved.has(unit.id)),
      })),
      paths: [...reading.last.trails.values(), ...reading.last.paths, ...(offer.paths ?? [])],
      tags: Object.fromEntries(reading.last.tags),
      end:
        seconds && ownUnits.some((unit) => reading.last.moved.has(unit.id) || canMove(reading.last, unit))
          ? { label: "Second moves", phase: "second movement" }
          : { label: turn.uncovers ? "Send moves" : "End turn", sends: "turn" },
    };
  }

  /**
   * @param {Pick} pick
   * @returns {Offer | undefined} Nothing if the pick has gone stale.
   */
  picked(pick) {
    const { reading, position } = this;
    const [kind, name, hex] = pick;
    const unit = position.gone.has(name) ? undefined : unitsById.get(name);
    if (kind === "hex") return this.atHex(name);
    if (kind === "units" && unit) return unit.own ? this.inHand(unit) : described(unit, unit.hex);
    if (kind === "go" && unit)
      return new Mover(reading, this.phase, unit).atHex(hex, this.attacks(unit, hex));
    if (kind === "attack" && this.fires) return attackPanel(reading, pick);
    if (kind === "launch" && this.fires) return launchPanel(reading, pick);
    if (kind !== "planned" || !planned(reading).length) return undefined;
    const subtitle = "In the order rolled. Tap one to take it back.";
    return {
      title: "Planned attacks",
      subtitle,
      blocks: [buttons(planned(reading), "rows")],
      main: { label: "Back" },
    };
  }

  /**
   * An attack on each hex that this unit, or else any, can fire at.
   * @param {Piece} [hand]
   * @param {Hex} [only]
   * @returns {(Choice & {hex: Hex})[]}
   */
  attacks(hand, only) {
    const found = new Map();
    for (const [target, able] of this.targets) {
      const hex = unitsById.get(target.unit)?.hex;
      const reaches = !hand || able.some((arm) => arm.unit === hand);
      if (reaches && hex === (only ?? hex) && !found.has(hex))
        found.set(hex, { ...attacking(target, hand?.id), hex });
    }
    return [...found.values()];
  }

  /** @returns {Offer} */
  nothing() {
    const { reading, position, phase, fresh, gunners } = this;
    const [attacks, count] = [this.attacks(), planned(reading).length];
    const earlier = phases[phases.indexOf(phase) - 1];
    const hints = present([
      ownUnits.some((unit) => position.hexes.get(unit.id) && canMove(position, unit)) &&
        "Tap one of your units to move it.",
      attacks.length > 0 && `${fresh.length ? "Then tap" : "Tap"} an enemy ringed in red to attack it.`,
      turn.uncovers && UNCOVERS,
    ]);
    const waiting = fresh.filter(({ id }) => !position.hexes.get(id));
    return {
      idle: true,
      title: TITLES[phase],
      subtitle: present([
        fresh.length > 0 && `${counted(fresh.length, "unit")} yet to move`,
        gunners.size > 0 && `${counted(gunners.size, "unit")} can fire`,
      ]).join(", "),
      blocks: [
        unreadNotice(reading),
        words(hints.join(" ") || "Your units have done all that they can for now."),
        buttons(
          waiting.map((unit) => this.chip(unit)),
          "strip",
          "To enter",
        ),
        buttons([
          count > 0 && this.fires && { label: `Planned attacks (${count})`, pick: ["planned"] },
          this.sources[0] && { label: "Aim a cruise missile", pick: ["launch", this.sources[0]] },
          earlier && { label: `Back to ${earlier === "fire" ? "fire" : "moves"}`, phase: earlier },
        ]),
      ],
      shades: byHex(
        attacks.map(({ hex }) => hex),
        () => "target",
      ),
      main: fresh[0]
        ? {
            label: `${waiting.includes(fresh[0]) ? "Bring on" : "Move"} ${fresh[0].id}`,
            pick: ["units", fresh[0].id],
          }
        : attacks[0],
    };
  }

  /**
   * @param {Piece} unit
   * @param {boolean} [on]
   * @returns {Choice}
   */
  chip({ id, face }, on) {
    return { label: id, face, on, pick: ["units", id] };
  }

  /**
   * @param {Hex} hex
   * @returns {Offer | undefined}
   */
  atHex(hex) {
    const there = this.position.at(hex);
    const own = there.filter((unit) => unit.own);
    const [attack] = this.attacks(undefined, hex);
    if (own.length && !(attack && this.phase === "fire")) {
      return this.inHand(
        own.find((unit) => this.fresh.includes(unit)) ?? own.find((unit) => this.gunners.has(unit)) ?? own[0],
      );
    }
    if (attack?.pick) return this.picked(attack.pick);
    const offer = contents(hex, there);
    const why = turn.uncovers ? UNCOVERS : this.fires && "None of your unfired guns can hurt it.";
    return {
      ...offer,
      blocks: [...(offer.blocks ?? []), words(there.some((unit) => unit.enemy) && why, "aside")],
    };
  }

  /**
   * @param {Piece} unit
   * @returns {Offer}
   */
  inHand(unit) {
    const { position, fresh } = this;
    const hex = position.hexes.get(unit.id);
    const heading = described(unit, hex);
    const { more, ...moves } = new Mover(this.reading, this.phase, unit).offer();
    const attacks = this.attacks(unit);
    const fellows = position.at(hex).filter((one) => hex || (one.own && (one.walk || one.errands)));
    const next =
      fresh.find((one) => ownUnits.indexOf(one) > ownUnits.indexOf(unit)) ??
      fresh.find((one) => one !== unit);
    /** @type {Maybe<Choice>[]} */
    const orders = [
      ...attacks.filter((attack) => this.phase === "fire" || attack.hex === hex),
      this.sources.includes(unit.id) && { label: "Aim its missile", pick: ["launch", unit.id] },
      ...more,
    ];
    return {
      ...heading,
      ...moves,
      blocks: [
        fellows.length > 1 &&
          buttons(
            fellows.map((one) => this.chip(one, one === unit)),
            "strip",
          ),
        ...(moves.blocks ?? []),
        buttons(orders),
        ...unit.about,
      ],
      taps: {
        ...Object.fromEntries(attacks.filter((one) => one.hex !== hex).map((one) => [one.hex, one])),
        ...moves.taps,
      },
      shades: {
        ...byHex(
          attacks.map((one) => one.hex),
          () => "target",
        ),
        ...moves.shades,
        ...heading.shades,
      },
      main: next ? { label: "Next unit", pick: ["units", next.id] } : { label: "Done" },
    };
  }
}
