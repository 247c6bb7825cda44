// Which weapons can fire at what, and at which odds, looked up in the judge's tables.
// An "arm" is one unit's weapons of one type. A target's "number" is its index in `gunnery.targets`.

/** @import { Arm, Attack, Positions, TargetGroup } from "types/turn.js" */
import { lookUp, total } from "common/lists.js";
import { grid } from "pad/data.js";
import { plan } from "pad/plan.js";
import { carriersOf } from "pad/turn/positions.js";
import { gunnery, ownUnits } from "pad/turn/tables.js";

/** @type {Arm[]} */
export const arms = ownUnits.flatMap((unit) =>
  unit.arms.map((arm) => ({ ...arm, unit, ...gunnery.weapons[arm.weapon] })),
);
export const targetNumbers = [...gunnery.targets.keys()];
const armsByLabel = new Map(arms.map((arm) => [arm.label, arm]));

/** @type {(attack: Attack) => {arm: Arm, count: number}[]} */
export const shotsOf = (attack) =>
  Object.entries(attack.shots).map(([label, count]) => ({ arm: lookUp(armsByLabel, label), count }));

/**
 * How many of the arm's weapons no other attack uses.
 * @param {Arm} arm
 * @param {Attack} [attack]
 * @returns {number}
 */
export function unspent(arm, attack) {
  return (
    arm.words.length - total(plan.attacks, (other) => (other === attack ? 0 : (other.shots[arm.label] ?? 0)))
  );
}

/** @type {(attack?: Attack) => Arm[]} */
const antipersonnelIn = (attack) =>
  (attack ? shotsOf(attack) : []).map(({ arm }) => arm).filter(({ once }) => once);

/**
 * The target's largest group that these antipersonnel guns have yet to attack, after the earlier attacks.
 * @param {Arm[]} guns
 * @param {number} number
 * @param {Attack} [attack]
 * @returns {TargetGroup | undefined}
 */
function groupFor(guns, number, attack) {
  const attacked = new Map(arms.filter(({ once }) => once).map((arm) => [arm, { ...arm.strafed }]));
  /** @type {(arm: Arm, group: TargetGroup) => boolean} */
  const open = (arm, { takes }) =>
    Object.entries(takes).every(([id, [squads, all]]) => (lookUp(attacked, arm)[id] ?? 0) + squads <= all);
  /** @type {(firing: Arm[], at: number) => TargetGroup | undefined} */
  const largest = (firing, at) =>
    gunnery.targets[at]?.groups.find((group) => firing.every((arm) => open(arm, group)));
  for (const other of plan.attacks) {
    if (other === attack) break;
    const firing = antipersonnelIn(other);
    for (const [id, [squads]] of Object.entries(largest(firing, other.targets[0])?.takes ?? {})) {
      for (const counts of firing.map((arm) => lookUp(attacked, arm)))
        counts[id] = (counts[id] ?? 0) + squads;
    }
  }
  return largest(guns, number);
}

/**
 * @param {Arm} arm
 * @param {number} number
 * @param {Positions} hexes
 * @param {Attack} [attack] The attack that the arm would join.
 * @returns {boolean}
 */
export function canHit(arm, number, hexes, attack) {
  const [from, to] = [hexes.get(arm.unit.id), hexes.get(gunnery.targets[number].unit)];
  const carrier = carriersOf(arm.unit).after;
  if (!from || !to || arm.silent.includes(from) || (carrier?.own && carrier.shelters)) return false;
  if (arm.dry[number]?.includes(from)) return false;
  if (arm.once && !groupFor([arm, ...antipersonnelIn(attack)], number, attack)) return false;
  return grid.distance(from, to) <= arm.range && !arm.cannot.includes(number);
}

/**
 * For the target and each of its riders: the strength that counts, and the odds if it is enough.
 * It is empty if no die is rolled.
 * @param {Attack} attack
 * @param {number} number
 * @returns {{name: string, defense: number, strength: number, odds?: string, results: string[]}[]}
 */
export function forecast(attack, number) {
  const { members } = groupFor(antipersonnelIn(attack), number, attack) ?? gunnery.targets[number].groups[0];
  return members.map(({ name, defense, soft, odds: column }) => {
    const strength = total(shotsOf(attack), ({ arm, count }) => (arm.soft && !soft ? 0 : arm.attack * count));
    const [, odds, results = []] = gunnery.columns[column].findLast(([least]) => least <= strength) ?? [];
    return { name, defense, strength, odds, results };
  });
}

/**
 * Why the attack's weapons cannot fire at this target, or "".
 * @param {Attack} attack
 * @param {number} number
 * @param {Positions} hexes
 * @returns {string}
 */
export function targetFault(attack, number, hexes) {
  const { name } = gunnery.targets[number];
  const short = shotsOf(attack).find(({ arm }) => !canHit(arm, number, hexes, attack));
  if (short) return `${short.arm.label} cannot hit ${name}.`;
  const members = forecast(attack, number);
  return members.length && !members.some(({ odds }) => odds)
    ? `That is too little fire to hurt ${name}.`
    : "";
}

/**
 * Why the attack cannot be made, or "".
 * @param {Attack} attack
 * @param {Positions} hexes
 * @returns {string}
 */
export function attackFault(attack, hexes) {
  if (!shotsOf(attack).length) return "Nothing is firing.";
  if (!attack.targets.length) return "It has no target.";
  return attack.targets.map((number) => targetFault(attack, number, hexes)).find(Boolean) ?? "";
}

/** @type {(hexes: Positions) => Attack[]} */
export const legalAttacks = (hexes) => plan.attacks.filter((attack) => !attackFault(attack, hexes));
