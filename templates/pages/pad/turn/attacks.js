// Which weapons can fire at what, and at which odds, looked up in the judge's tables.

/** @import { Position } from "pad/turn/position.js" */
/** @import { Arm, Attack, Shots, Target, TargetGroup } from "types/turn.js" */
import { present, total } from "common/lists.js";
import { grid } from "pad/data.js";
import { routeOf } from "pad/turn/routes.js";
import { arms, gunnery, turn } from "pad/turn/tables.js";

/** @type {(position: Position, arm: Arm) => number} */
export const unspent = (position, arm) => arm.words.length - position.count(arm);

/** @type {(shots: Shots) => string} */
export const firersOf = (shots) => [...shots].map(([arm, count]) => arm.words[count - 1]).join(", ");

/** @type {(targets: Target[]) => string} */
export const targetsOf = (targets) => targets.map(({ name }) => name).join(" else ");

/**
 * The inverse of `firersOf` and `targetsOf`. It leaves out what it does not know.
 * @param {string} firers
 * @param {string} targets
 * @returns {Attack}
 */
export function attackOf(firers, targets) {
  /** @type {Shots} */
  const shots = new Map();
  for (const word of firers.split(", ")) {
    const arm = arms.find(({ words }) => words.includes(word));
    if (arm) shots.set(arm, arm.words.indexOf(word) + 1);
  }
  const found = targets.split(" else ").map((name) => gunnery.targets.find((target) => target.name === name));
  return { shots, targets: present(found) };
}

/**
 * The target's largest group that the AP guns among these arms have yet to attack.
 * @param {Position} position
 * @param {Arm[]} firing
 * @param {Target} target
 * @returns {TargetGroup | undefined}
 */
function groupFor(position, firing, target) {
  /** @type {(arm: Arm, group: TargetGroup) => boolean} */
  const open = (arm, { takes }) =>
    Object.entries(takes).every(
      ([id, [squads, all]]) =>
        (arm.strafed?.[id] ?? 0) + position.count(`${arm.unit.id} ap ${id}`) + squads <= all,
    );
  return position.groups(target).find((group) => firing.every((arm) => !arm.soft || open(arm, group)));
}

/**
 * @param {Position} position
 * @param {Arm} arm
 * @param {Target} target
 * @returns {boolean}
 */
export function canHit(position, arm, target) {
  const { unit } = arm;
  const [from, to] = [position.hexes.get(unit.id), position.hexes.get(target.unit)];
  if (!from || !to || grid.distance(from, to) > arm.range || position.gone.has(target.name)) return false;
  const [carrier, number] = [position.carrier(unit.id), gunnery.targets.indexOf(target)];
  const place = routeOf(position, unit).under ? `${from}~` : from;
  if (carrier ? carrier.shelters || !unit.afoot : unit.silent?.includes(place)) return false;
  if (arm.dry?.[number]?.includes(place) || arm.cannot.includes(number)) return false;
  return unspent(position, arm) > 0 && !!groupFor(position, [arm], target);
}

/**
 * For the target and then its riders: the strength that counts, and the odds if it is enough. It is empty if
 * no die is rolled.
 * @param {Position} position
 * @param {Shots} shots
 * @param {Target} target
 * @returns {{strength: number, defense: number, column: number, odds?: string, faces: string, sure: boolean}[]}
 */
export function forecast(position, shots, target) {
  return (groupFor(position, [...shots.keys()], target)?.members ?? []).map(([defense, soft, index]) => {
    const strength = total([...shots], ([arm, count]) => (arm.soft && !soft ? 0 : arm.attack * count));
    const rows = gunnery.columns[index];
    const column = rows.findLastIndex(([least]) => least <= strength);
    const [, odds, faces = ""] = rows[column] ?? [];
    return { strength, defense, column, odds, faces, sure: column === rows.length - 1 && !target.treads };
  });
}

/** @type {(shots: Shots, target: Target) => number} */
export const harmTo = (shots, target) =>
  total([...shots], ([arm, count]) => (arm.harm[gunnery.targets.indexOf(target)] ?? 0) * count);

/**
 * @param {Position} position
 * @param {Shots} shots
 * @param {Target} target
 * @returns {boolean}
 */
export function canHurt(position, shots, target) {
  const able = [...shots].every(
    ([arm, count]) => canHit(position, arm, target) && count <= unspent(position, arm),
  );
  if (!able || !shots.size || !groupFor(position, [...shots.keys()], target)) return false;
  const members = forecast(position, shots, target);
  return !members.length || members.some(({ odds }) => odds);
}

/**
 * @param {Position} position
 * @param {Shots} shots
 * @param {Target} target
 */
function strike(position, shots, target) {
  const hex = position.hexes.get(target.unit) ?? "";
  const members = forecast(position, shots, target);
  const takes = Object.entries(groupFor(position, [...shots.keys()], target)?.takes ?? {});
  const others = position.at(hex).filter(({ id }) => id !== target.unit);
  const chancy = position.doubtful || target.blind || target.tough || members.some(({ sure }) => !sure);
  const loss = target.treads ? members[0].strength : harmTo(shots, target) || 1;
  const split = takes.some(([, [squads, all]]) => squads < all);
  const killed = position.hurt(target, loss, !chancy && !split) && !target.part;
  for (const [id] of takes) {
    if (killed) position.put(id, null);
    else if (id !== target.unit) position.doubt(id);
  }
  if (turn.spills || target.blind) for (const { id } of others) position.doubt(id);
  if (target.scars) position.unsure.add(hex);
}

/**
 * Follows a `fire` line, and returns its odds; or nothing if it cannot.
 * @param {Position} position
 * @param {string} line
 * @returns {string | undefined}
 */
export function followAttack(position, line) {
  const [, firers = "", names = ""] = line.match(/^fire (.+) at (.+)/) ?? [];
  const { shots, targets } = attackOf(firers, names);
  const whole = names && firersOf(shots) === firers && targetsOf(targets) === names;
  if (!whole || !targets.every((target) => canHurt(position, shots, target))) return undefined;
  const [target] = targets;
  const hex = position.hexes.get(target.unit) ?? "";
  const odds = present(forecast(position, shots, target).map(({ odds }) => odds)).join(", ");
  const takes = Object.entries(groupFor(position, [...shots.keys()], target)?.takes ?? {});
  position.relyOn(
    hex,
    target.name,
    ...takes.map(([id]) => id),
    ...[...shots.keys()].map(({ unit }) => unit.id),
  );
  position.doubtful ||= [...shots.keys()].some(({ risky }) => risky);
  strike(position, shots, target);
  // Once the treads run out, the guns that are yet to roll hold their fire, or go on to the next target.
  const several = total([...shots.values()], Number) > 1;
  position.doubtful ||= !!target.treads && several && position.unsure.has(target.name);
  if (position.doubtful) for (const fallback of targets.slice(1)) strike(position, shots, fallback);
  for (const [arm, count] of shots) {
    position.count(arm, count);
    position.paths.push({ hexes: present([position.hexes.get(arm.unit.id), hex]), kind: "shot" });
    if (arm.soft) for (const [id, [squads]] of takes) position.count(`${arm.unit.id} ap ${id}`, squads);
  }
  position.tags.set(hex, present([position.tags.get(hex), odds || "fire"]).join(", "));
  return odds;
}
