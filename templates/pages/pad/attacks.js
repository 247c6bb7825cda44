// Which weapons can fire at what, and at which odds, looked up in `data.gunnery`.
//
// An attack is {shots, targets}: how many of each arm fire, and the targets by number, fallbacks last.

const gunnery = data.gunnery;
const arms = new Map(ownUnits.flatMap((unit) =>
  unit.arms.map((arm) => [arm.label, { ...arm, unit, ...gunnery.weapons[arm.weapon] }])));
const shotsOf = (attack) => Object.entries(attack.shots).map(([label, count]) => ({ arm: arms.get(label), count }));

const unspent = (arm, attack) =>
  arm.words.length - total(plan.attacks, (other) => (other === attack ? 0 : (other.shots[arm.label] ?? 0)));

// The largest group of the target's that these AP guns have yet to attack, after the attacks above this one.
function groupFor(guns, number, attack) {
  const strafed = new Map([...arms.values()].filter(({ once }) => once).map((arm) => [arm, { ...arm.strafed }]));
  const open = (arm, { takes }) =>
    Object.entries(takes).every(([id, [squads, all]]) => (strafed.get(arm)[id] ?? 0) + squads <= all);
  const first = (guns, number) => gunnery.targets[number]?.groups.find((group) => guns.every((arm) => open(arm, group)));
  for (const other of plan.attacks) {
    if (other === attack) break;
    for (const [id, [squads]] of Object.entries(first(apIn(other), other.targets[0])?.takes ?? {})) {
      for (const arm of apIn(other)) strafed.get(arm)[id] = (strafed.get(arm)[id] ?? 0) + squads;
    }
  }
  return first(guns, number);
}

const apIn = (attack) => (attack ? shotsOf(attack) : []).map(({ arm }) => arm).filter(({ once }) => once);
const membersOf = (attack, number) => (groupFor(apIn(attack), number, attack) ?? gunnery.targets[number].groups[0]).members;

function canHit(arm, number, hexes, attack) {
  const { unit } = gunnery.targets[number];
  const [from, to] = [hexes.get(arm.unit.id), hexes.get(unit)];
  if (!from || !to || arm.silent.includes(from) || carriersOf(arm.unit).after?.shelters) return false;
  if (arm.dry[number]?.includes(from) || (arm.once && !groupFor([arm, ...apIn(attack)], number, attack))) return false;
  return board.distance(from, to) <= arm.range && !arm.cannot.includes(number);
}

// For the target and any riders on it: the strength that counts, and its row of the table if it has one.
function forecast(attack, number) {
  return membersOf(attack, number).map((member) => {
    const strength = total(shotsOf(attack), ({ arm, count }) => (arm.soft && !member.soft ? 0 : arm.attack * count));
    const [, odds, faces] = gunnery.columns[member.odds].findLast(([least]) => least <= strength) ?? [];
    return { ...member, strength, odds, faces };
  });
}

function faultWith(attack, number, hexes) {
  const [{ name }, members] = [gunnery.targets[number], membersOf(attack, number)];
  const short = shotsOf(attack).find(({ arm }) => !canHit(arm, number, hexes, attack));
  if (short) return `${short.arm.label} cannot hit ${name}.`;
  const weak = members.length && !forecast(attack, number).some(({ odds }) => odds);
  return weak ? `That is too little fire to hurt ${name}.` : "";
}

function faultIn(attack, hexes) {
  if (!shotsOf(attack).length) return "Nothing is firing.";
  if (!attack.targets.length) return "It has no target.";
  return attack.targets.map((number) => faultWith(attack, number, hexes)).find(Boolean);
}

function fireLine(attack) {
  const firers = shotsOf(attack).map(({ arm, count }) => arm.words[count - 1]).join(", ");
  return `fire ${firers || "..."} at ${attack.targets.map((number) => gunnery.targets[number].name).join(" else ") || "..."}`;
}

const soundAttacks = (hexes) => plan.attacks.filter((attack) => !faultIn(attack, hexes));
