// Following the judge's tables of steps, `data.walks` and `data.contacts`. No cost or limit is worked out here.
//
// A step is {hex}, with `how` if it meets an enemy or leaves the map. A walker is where some steps have led.

const walks = data.walks;
const held = new Set(data.units.filter((unit) => unit.enemy).map((unit) => unit.hex));

function firstWalker(unit) {
  const { pace, under, rams } = unit.walk;
  return { unit, hex: unit.hex, pace, under, rams, treads: 0, stays: 0, gone: [], steps: [], ended: false };
}

function secondWalker(walker) {
  const pace = data.phase === "second movement" ? walker.pace : walks.fresh;
  return { ...walker, pace, second: true, steps: [] };
}

const pointsOf = ({ unit, second, treads }) => (second ? unit.walk.second : (unit.walk.points[treads] ?? 0));

// Every legal next step, as the walker that it leads to.
function* onward(walker) {
  const { unit, hex: here, under } = walker;
  const paces = (!walker.ended && walks.gaits[pointsOf(walker)][walker.pace]) || {};
  const { entries, exits } = walks.gates[unit.walk.gates];
  const letters = here ? [...(walks.grounds[unit.walk.ground][here + (under ? "~" : "")] ?? "")] : [];
  const steps = here ? letters.map((letter, facing) => [board.neighbour(here, facing), letter]) : Object.entries(entries);
  const after = (letter, step, more) => ({ ...walker, pace: paces[letter], steps: [...walker.steps, step], ...more });

  function* meet(hex, letter, ways, moved) {
    for (const way of ways.filter((one) => walker.rams < (one.after ?? Infinity) && (here || one.enters))) {
      yield after(letter, { hex, how: way.how, word: way.word }, {
        ...(way.enters ? moved : {}),
        label: way.label,
        ended: way.ends || (way.enters && moved.ended),
        rams: walker.rams + way.rams,
        treads: walker.treads + way.treads,
        stays: hex === here ? walker.stays + 1 : 0,
        gone: [...walker.gone, ...way.gone],
      });
    }
  }

  const waysInto = (hex, below) => (data.contacts[unit.contacts][hex] ?? []).filter((way) => way.under === below);
  const cleared = (hex) => data.units.every((one) => !one.enemy || one.hex !== hex || walker.gone.includes(one.id));
  for (const [hex, letter] of steps.filter(([, letter]) => paces[letter])) {
    const kind = walks.kinds[letter];
    const moved = { hex, under: kind.under, ended: kind.halts, hazard: kind.hazard, label: "" };
    if (held.has(hex) && !cleared(hex)) yield* meet(hex, letter, waysInto(hex, kind.under), moved);
    else yield after(letter, { hex }, moved);
  }
  const already = walker.steps.length || !held.has(here) ? 0 : 1; // it began the turn among them
  if (paces.a) yield* meet(here, "a", waysInto(here, under).filter((way) => walker.stays < way.stays + already), {});
  const [edge, letter] = exits[here] ?? [];
  if (paces[letter]) {
    const gone = [...walker.gone, unit.id];
    yield after(letter, { how: "off", word: `off ${edge}` }, { label: `Leave by the ${edge} edge`, ended: true, gone });
  }
}

// As far along the steps as they are legal.
function follow(walker, steps = []) {
  for (const { hex, how } of steps) {
    const next = [...onward(walker)].find(({ steps }) => steps.at(-1).hex === hex && steps.at(-1).how === how);
    if (!next) break;
    walker = next;
  }
  return walker;
}

// The best way to each hex with no enemy on the path, and to each way of meeting an enemy or leaving.
function choices(start) {
  const [reach, meetings, seen] = [new Map(), new Map(), new Set()];
  const mined = (walker) => walker.steps.slice(start.steps.length).some(({ hex }) => data.marks[hex]);
  const burden = (walker) => 1000 * !!walker.hazard + 100 * mined(walker) + 2 * parseInt(walker.pace) + walker.ended;
  const queue = [[0, start]];
  while (queue.length) {
    queue.sort(([a], [b]) => a - b);
    for (const next of onward(queue.shift()[1])) {
      const { hex, how } = next.steps.at(-1);
      const [found, key] = how ? [meetings, next.steps.at(-1).word] : [reach, hex];
      if (!found.has(key) || burden(next) < burden(found.get(key))) found.set(key, next);
      const place = `${hex} ${next.under} ${next.pace} ${next.ended}`;
      if (!how && !seen.has(place) && seen.add(place)) queue.push([burden(next), next]);
    }
  }
  reach.delete(start.hex);
  return { reach, meetings: [...meetings.values()] };
}
