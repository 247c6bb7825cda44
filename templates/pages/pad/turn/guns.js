// Choosing the guns for an attack, and showing what they would do.

/** @import { Position } from "pad/turn/position.js" */
/** @import { Block, Choice, DieResult, Pick } from "types/answers.js" */
/** @import { Maybe } from "types/pad.js" */
/** @import { Arm, Shots, Target } from "types/turn.js" */
import { grouped } from "common/lists.js";
import { counted, words } from "pad/offers.js";
import { canHit, canHurt, forecast, harmTo, unspent } from "pad/turn/attacks.js";
import { arms, gunnery, turn } from "pad/turn/tables.js";

const EVEN = 1; // the column of 1-1
/** @type {Record<string, [text: string, tone: DieResult["tone"]]>} */
const RESULTS = {
  "-": ["miss", "miss"],
  D: ["disabled", "harm"],
  S: ["1 squad lost", "harm"],
  X: ["destroyed", "kill"],
};

/** @type {(position: Position, target: Target) => Arm[]} */
const ableAt = (position, target) => arms.filter((arm) => canHit(position, arm, target));

/** @type {(position: Position, some: Arm[]) => Shots} */
export const allOf = (position, some) => new Map(some.map((arm) => [arm, unspent(position, arm)]));

/**
 * Each target that the unfired guns could hurt, with those that reach it.
 * @param {Position} position
 * @returns {Map<Target, Arm[]>}
 */
export function targetsInReach(position) {
  const all = gunnery.targets.map((target) => /** @type {const} */ ([target, ableAt(position, target)]));
  return new Map(all.filter(([target, able]) => canHurt(position, allOf(position, able), target)));
}

/**
 * The fewest guns that make even odds. Missiles are taken only if no attack can do without them.
 * @param {Position} position
 * @param {Target} target
 * @param {string} hand
 * @returns {Shots}
 */
export function proposed(position, target, hand) {
  /** @type {(arm: Arm) => number} */
  const rank = (arm) => (arm.scarce ? 4 : 0) + (arm.unit.id === hand ? 0 : 2) + (arm.soft ? 0 : 1);
  /** @type {Shots} */
  const shots = new Map();
  for (const arm of ableAt(position, target).sort((a, b) => rank(a) - rank(b))) {
    const most = unspent(position, arm);
    // AP guns attack a target only once, so each of those in range gets a share.
    const share = Math.ceil(most / gunnery.targets.filter((one) => canHit(position, arm, one)).length);
    for (let count = arm.soft ? share : arm.name ? 1 : most; count <= most; count++) {
      const [first] = forecast(position, shots, target);
      const enough =
        arm.scarce || (hand && arm.unit.id !== hand) || !first || first.column >= EVEN || target.treads;
      if (enough && canHurt(position, shots, target)) return shots;
      shots.set(arm, count);
    }
  }
  return shots;
}

/**
 * @param {Position} position
 * @param {Shots} shots
 * @param {Target} target
 * @returns {Maybe<Block>[]}
 */
export function chances(position, shots, target) {
  if (target.blind) return [words("It is face down. The shot reveals it, and is spent whatever it is.")];
  const members = forecast(position, shots, target);
  if (!members.length)
    return [words(`It is always hit, for ${Math.min(harmTo(shots, target), target.left)} SP.`)];
  return members.flatMap(({ strength, defense, odds, faces }, n) => {
    const outcomes = [...grouped([1, 2, 3, 4, 5, 6], (face) => faces[face - 1])].map(([letter, faces]) => {
      const [text, tone] = RESULTS[letter] ?? RESULTS["-"];
      return {
        faces,
        tone,
        text: target.treads && letter === "X" ? `up to ${counted(strength, turn.tread)}` : text,
      };
    });
    const strengths = target.treads ? "each rolls alone" : `${strength} vs ${defense}`;
    return odds
      ? [
          words(n > 0 && "The same die hits its riders:", "aside"),
          { block: "odds", odds, strengths, outcomes },
        ]
      : [];
  });
}

/**
 * The switches for the guns. A counter goes in or out whole, and an Ogre's weapons one at a time.
 * @param {Position} position
 * @param {Arm[]} able
 * @param {Shots} shots
 * @param {(counts: [Arm, number][]) => Pick} withGuns
 * @returns {{guns: Choice[], shares: Choice[]}}
 */
export function switches(position, able, shots, withGuns) {
  const [guns, shares] = /** @type {Choice[][]} */ ([[], []]);
  for (const arm of able) {
    const [{ id, face }, count, most] = [arm.unit, shots.get(arm) ?? 0, unspent(position, arm)];
    const [on, detail] = [count > 0, `${count} of ${most}`];
    const fewer = withGuns([[arm, (count || most + 1) - 1]]);
    if (arm.name) {
      const label = able.every(({ unit }) => unit === arm.unit) ? arm.name : `${id} ${arm.name}`;
      guns.push({ label, detail, on, pick: withGuns([[arm, (count + 1) % (most + 1)]]) });
      if (most > 2) guns.push({ label: "\u2212", pick: fewer, off: !on });
    } else {
      guns.push({ label: id, face, on, pick: withGuns([[arm, on ? 0 : most]]) });
      if (most > 1) shares.push({ label: `${id}: ${detail}`, pick: fewer });
    }
  }
  return { guns, shares };
}
