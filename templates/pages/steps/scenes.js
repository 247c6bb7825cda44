// Making the scenes of steps. Every line and die is read from the events, and Python draws the counters.

/** @import { Counter, Line, MapData, MaybeHex } from "types/map.js" */
/** @import { Change, Die, DrawnStep, GameEvent, Step, StepScene } from "types/steps.js" */
import { MISSILE_COLOUR, SHOT_COLOUR } from "common/board.js";
import { grouped, present } from "common/lists.js";

const CLASHES = ["Rammed", "Reduced", "OverrunBegan", "Detonated", "MineExploded"];

/**
 * The dice that some events show. A carrier and its riders show the same one, which is listed once.
 * @param {GameEvent[]} events
 * @returns {Die[]}
 */
export function diceIn(events) {
  /** @type {Die[]} */
  const dice = events.flatMap(({ roll }) =>
    roll && roll.number > 0 ? roll.dice.map((face, n) => [roll.number + n, face]) : [],
  );
  return [...grouped(dice, String).values()].map(([first]) => first);
}

export class StepScenes {
  /** @type {Map<unknown, string>} */
  colours = new Map(); // of each unit's trail
  /** @type {Map<unknown, Line>} */
  trails = new Map(); // in the step being made
  /** @type {MaybeHex[]} */
  flight = []; // of the latest cruise missile

  /**
   * @param {MapData} map
   * @param {Counter[]} counters As they stand before the first step.
   */
  constructor(map, counters) {
    this.map = map;
    /** @type {Map<unknown, Counter>} */
    this.byId = new Map(counters.map((counter) => [counter.id, counter]));
  }

  /** @returns {Counter[]} As they stand after the steps so far. */
  get counters() {
    return [...this.byId.values()];
  }

  /**
   * The steps of the next chapter.
   * @param {GameEvent[]} events
   * @param {DrawnStep[]} drawnSteps
   * @returns {Step[]}
   */
  add(events, drawnSteps) {
    return drawnSteps.map(({ title, items, score, marks, changes, end }, n) => {
      const start = n ? drawnSteps[n - 1].end : 0;
      const own = events.slice(start, end);
      /** @type {StepScene} */
      const scene = { lines: [], shades: [], tags: Object.entries(marks), counters: [] };
      const byEvent = grouped(changes, ([at]) => at - start);
      this.trails.clear();
      const named = own.flatMap((event, at) => this.play(event, byEvent.get(at) ?? [], scene));
      scene.counters = this.counters;
      const drawn = [...scene.lines.flatMap(({ hexes }) => hexes), ...scene.shades.map(([hex]) => hex)];
      const focus = [...new Set(present(drawn.length ? drawn : named))];
      return { title, items, score, events: own, dice: diceIn(own), scene, focus };
    });
  }

  /**
   * Adds one event to the scene.
   * @param {GameEvent} event
   * @param {Change[]} changes
   * @param {StepScene} scene
   * @returns {MaybeHex[]} The hexes that it concerns.
   */
  play(event, changes, scene) {
    const id = typeof event.unit === "object" ? event.unit?.id : event.unit;
    const places = event.place?.split("-") ?? present([event.hex]);
    // An Ogre that rams another stays outside its hex, so only a line can show who did it.
    const rammer = event.event === "Rammed" && { unit: id };
    for (const shot of present([event.shots, event.shot, rammer]).flat()) {
      const from = this.byId.get(shot.unit)?.hex;
      if (from !== places[0])
        scene.lines.push({ hexes: [from, places[0]], colour: SHOT_COLOUR, kind: "shot" });
    }
    const before = this.byId.get(id)?.hex;
    for (const change of changes) this.change(change);
    const where = places.length ? places : present([this.byId.get(id)?.hex ?? before]);
    if (event.event === "Moved" || event.event === "Withdrew") this.addTrail(id, event, scene);
    else if (event.event === "Destroyed") scene.tags.push([event.hex, `\u2715 ${id}`]);
    else if (event.event === "Launched") this.flight = [before];
    else if (event.event === "Flew") {
      this.flight = [...this.flight, ...(event.path ?? [])];
      scene.lines.push({ hexes: this.flight, colour: MISSILE_COLOUR });
    } else if (event.roll || event.shots || CLASHES.includes(event.event)) {
      const fresh = where.filter((hex) => !scene.shades.some(([shaded]) => shaded === hex));
      for (const hex of fresh) scene.shades.push([hex, "foe"]);
    }
    return where;
  }

  /** @param {Change} change */
  change(change) {
    if (change.length === 2) {
      this.byId.delete(change[1]);
      return;
    }
    const [, id, hex, face, side] = change;
    this.byId.set(id, { ...this.byId.get(id), id, hex, face });
    this.colours.set(id, this.map.colours[side][1]);
  }

  /**
   * @param {string | undefined} id
   * @param {GameEvent} move
   * @param {StepScene} scene
   */
  addTrail(id, { origin, hex }, scene) {
    const trail = this.trails.get(id) ?? { hexes: [origin], colour: this.colours.get(id) };
    if (!this.trails.has(id)) scene.lines.push(trail);
    this.trails.set(id, trail);
    trail.hexes.push(hex);
  }
}
