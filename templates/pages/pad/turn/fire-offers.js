// The panels for fire: one attack with its guns, odds and fallbacks, and the list of those that are planned.

/** @import { TurnReading } from "pad/turn/reading.js" */
/** @import { Choice, Pick } from "types/answers.js" */
/** @import { Maybe, Offer } from "types/pad.js" */
/** @import { Arm, Shots, Target } from "types/turn.js" */
import { present, total } from "common/lists.js";
import { buttons, byHex, named, rows, words } from "pad/offers.js";
import { attackOf, canHurt, firersOf, followAttack, forecast, targetsOf, unspent } from "pad/turn/attacks.js";
import { allOf, chances, proposed, switches, targetsInReach } from "pad/turn/guns.js";
import { DOUBT } from "pad/turn/move-offers.js";
import { turn, unitsById } from "pad/turn/tables.js";

/**
 * The choice that opens an attack with the proposed guns, beginning with those of the unit in `hand`.
 * @param {Target} target
 * @returns {Choice}
 */
export const attacking = ({ name, unit }, hand = "") => ({
  label: `Attack ${unit}`,
  pick: ["attack", name, "?", hand],
});

/**
 * Answers ["attack", TARGETS, FIRERS, HAND]. FIRERS is "?" to have the guns proposed.
 * @param {TurnReading} reading
 * @param {Pick} pick
 * @returns {Offer | undefined}
 */
export function attackPanel(reading, [, names, firers, hand]) {
  const position = reading.after("fire");
  const inReach = targetsInReach(position);
  const wanted = attackOf(firers, names);
  const [target, ...rest] = wanted.targets;
  const able = inReach.get(target);
  if (!able) return undefined;
  const chosen = firers === "?" ? proposed(position, target, hand) : wanted.shots;
  /** @type {(counts: Map<Arm, number>) => Shots} */
  const fitted = (counts) =>
    new Map(
      able
        .filter((arm) => counts.get(arm))
        .map((arm) => [arm, Math.min(counts.get(arm) ?? 0, unspent(position, arm))]),
    );
  const shots = fitted(chosen);
  const others = [...inReach.keys()].filter((other) => other !== target && canHurt(position, shots, other));
  const targets = [target, ...rest.filter((other) => others.includes(other))];
  /** @type {(counts: [Arm, number][]) => Pick} */
  const withGuns = (counts) => [
    "attack",
    targetsOf(targets),
    firersOf(fitted(new Map([...shots, ...counts]))),
  ];
  /** @type {(arm: Arm) => Maybe<string>} */
  const hexOf = (arm) => position.hexes.get(arm.unit.id);
  const hex = position.hexes.get(target.unit) ?? "";
  const here = [...inReach.keys()].filter(({ unit }) => position.hexes.get(unit) === hex);
  const { guns, shares } = switches(position, able, shots, withGuns);
  const plain = able.filter(({ scarce }) => !scarce);
  const all = plain.every((arm) => shots.get(arm) === unspent(position, arm));
  const legal = canHurt(position, shots, target);
  const why = shots.size ? "That is too little fire to hurt it." : "Tap the units that are to fire.";
  const line = `fire ${firersOf(shots)} at ${targetsOf(targets)}`;
  const trial = position.copy();
  followAttack(trial, line);
  const friends = position
    .at(hex)
    .filter((one) => !one.enemy && ![...shots.keys()].some(({ unit }) => unit === one));
  const warnings = present([
    turn.spills && friends.length > 0 && `This may also hit your own ${named(friends)}.`,
  ]);
  const label = "Add attack";
  const again =
    target.part &&
    targetsInReach(trial)
      .get(target)
      ?.some(({ scarce }) => !scarce);
  const firing = [...shots.keys()].map(hexOf);
  return {
    title: `Fire at ${target.words ?? target.name}`,
    subtitle: trial.doubtful ? DOUBT : shots.size ? `With ${firersOf(shots)}` : "Pick who fires",
    blocks: [
      here.length > 1 &&
        buttons(
          here.map((one) => ({
            label: one.part
              ? `${here.every(({ unit }) => unit === one.unit) ? "" : `${one.unit} `}${one.part} ${one.left}`
              : one.name,
            face: one.part ? "" : unitsById.get(one.unit)?.face,
            on: one === target,
            pick: ["attack", one.name, firers === "?" ? "?" : firersOf(shots), hand ?? ""],
          })),
          "strip",
        ),
      buttons(
        [
          total(plain, (arm) => (arm.name ? unspent(position, arm) : 1)) > 1 && {
            label: "All",
            on: all,
            pick: withGuns(all ? able.map((arm) => [arm, 0]) : [...allOf(position, plain)]),
          },
          ...guns,
        ],
        "strip",
      ),
      ...(legal ? chances(position, shots, target) : [words(why, "warning")]),
      buttons(
        others.map((other) => {
          const rank = targets.indexOf(other);
          const next = rank < 0 ? [...targets, other] : targets.toSpliced(rank, 1);
          const pick = ["attack", targetsOf(next), firersOf(shots)];
          const odds = forecast(position, shots, other)[0]?.odds;
          return {
            label: other.words ?? other.name,
            detail: present([odds, rank > 0 && `choice ${rank + 1}`]).join(", "),
            on: rank > 0,
            pick,
          };
        }),
        "strip",
        "If the target is gone by then, fire at",
      ),
      buttons(shares, "strip", "How many fire"),
      rows(position.at(hex), "In this hex"),
    ],
    taps: byHex(
      able.map(hexOf).filter((one) => one !== hex),
      (from) => {
        const there = able.filter((arm) => hexOf(arm) === from);
        const joining = there.some(({ scarce }) => !scarce) ? there.filter(({ scarce }) => !scarce) : there;
        return {
          label: from,
          pick: withGuns(
            firing.includes(from) ? there.map((arm) => [arm, 0]) : [...allOf(position, joining)],
          ),
        };
      },
    ),
    shades: {
      ...byHex(
        [...inReach.keys()].map(({ unit }) => position.hexes.get(unit)),
        () => "target",
      ),
      ...byHex(able.map(hexOf), (from) => (firing.includes(from) ? "helper" : "open")),
      [hex]: "chosen",
    },
    paths: present(firing).map((from) => ({ hexes: [from, hex], kind: "shot" })),
    focus: [hex],
    main: legal
      ? reading.adding(
          { label, warnings, tone: "go", phase: "fire", pick: again ? attacking(target).pick : [] },
          "fire",
          line,
        )
      : { label, detail: why, off: true },
  };
}

/**
 * The draft's attacks and launches. A tap takes one back, and opens an attack again to be changed.
 * @param {TurnReading} reading
 * @returns {Choice[]}
 */
export function planned(reading) {
  return reading.entries
    .filter(({ phase, odds }) => phase === "fire" && odds !== undefined)
    .map(({ lines: [n], odds }) => {
      const [, firers, targets] = reading.lines[n].match(/^fire (.+) at (.+)/) ?? [];
      const label = reading.lines[n].replace(/^fire /, "").replaceAll(" else ", ", or else ");
      const pick = firers ? ["attack", targets, firers] : ["planned"];
      return reading.change({ label, detail: odds, pick }, () => reading.lines.toSpliced(n, 1));
    });
}
