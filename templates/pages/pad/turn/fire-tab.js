// The Fire tab, where the player taps a target and the weapons, in either order, and reads the odds.

/** @import { Child } from "common/elements.js" */
/** @import { Hex, MaybeHex } from "types/map.js" */
/** @import { TabView } from "types/pad.js" */
/** @import { Arm, Attack, Positions } from "types/turn.js" */
import { shaded } from "common/board.js";
import { html } from "common/elements.js";
import { lookUp } from "common/lists.js";
import { aside, button, row, toggle, warning } from "common/widgets.js";
import { change, plan } from "pad/plan.js";
import { redraw } from "pad/redraw.js";
import { arms, attackFault, canHit, shotsOf, targetFault, targetNumbers, unspent } from "pad/turn/attacks.js";
import { describe } from "pad/turn/describe.js";
import { oddsRows } from "pad/turn/odds.js";
import { fireLine } from "pad/turn/orders.js";
import { positions } from "pad/turn/positions.js";
import { gunnery, unitsById } from "pad/turn/tables.js";

/** @type {(caption: string, buttons: Element[]) => Child} */
const captionedRow = (caption, buttons) =>
  buttons.length > 0 && row(html("span", { class: "aside" }, caption), buttons);

export class FireTab {
  name = "Fire";
  index = plan.attacks.length; // of the attack being put together
  weaponsFirst = false; // a friend was tapped, so weapons are on offer before there is a target
  addingFallback = false;

  /** @returns {Attack} */
  get attack() {
    return plan.attacks[this.index] ?? { shots: {}, targets: [] };
  }

  /** @returns {MaybeHex[]} */
  focus() {
    return this.show().shades.map(([hex]) => hex);
  }

  /** @param {(attack: Attack) => void} how */
  edit(how) {
    change(() => {
      this.index = Math.min(this.index, plan.attacks.length);
      const { attack } = this;
      plan.attacks[this.index] = attack;
      how(attack);
      if (!shotsOf(attack).length && !attack.targets.length) this.open();
    });
  }

  /**
   * Turns to an attack, or to a new one. One that never got a weapon is dropped.
   * @param {Attack} [attack]
   */
  open(attack) {
    plan.attacks = plan.attacks.filter((one) => one === attack || shotsOf(one).length);
    this.index = attack ? plan.attacks.indexOf(attack) : plan.attacks.length;
    this.weaponsFirst = false;
    this.addingFallback = false;
  }

  /** @param {Hex} hex */
  tap(hex) {
    const hexes = positions();
    const complete = !attackFault(this.attack, hexes);
    const numbers = targetNumbers.filter((number) => hexes.get(gunnery.targets[number].unit) === hex);
    const here = arms.filter((arm) => hexes.get(arm.unit.id) === hex);
    if (numbers.length) {
      const fresh = numbers.filter((number) => !this.addingFallback || !this.attack.targets.includes(number));
      if (complete && !this.addingFallback) this.open();
      if (fresh.length) this.aim(fresh[0]);
    } else if (here.length) {
      if (complete && !here.some((arm) => this.canJoin(arm, hexes))) this.open();
      this.weaponsFirst = true;
      if (here.length === 1 && unspent(here[0], this.attack)) this.cycleCount(here[0]);
    }
  }

  /** @param {number} number */
  aim(number) {
    const fallback = this.addingFallback;
    this.addingFallback = false;
    this.edit((attack) => (attack.targets = fallback ? [...attack.targets, number] : [number]));
  }

  /**
   * Each tap takes one more of the weapons, and then none. Those that fire together count down instead.
   * @param {Arm} arm
   */
  cycleCount(arm) {
    const [most, now] = [unspent(arm, this.attack), this.attack.shots[arm.label] ?? 0];
    const count = arm.together ? (now || most + 1) - 1 : (now + 1) % (most + 1);
    this.edit(({ shots }) => {
      if (count) shots[arm.label] = count;
      else delete shots[arm.label];
    });
  }

  /**
   * @param {Arm} arm
   * @param {Positions} hexes
   * @returns {boolean}
   */
  canJoin(arm, hexes) {
    const { attack } = this;
    const numbers = attack.targets.length ? attack.targets.slice(0, 1) : targetNumbers;
    return unspent(arm, attack) > 0 && numbers.some((number) => canHit(arm, number, hexes, attack));
  }

  /**
   * Those that all the chosen weapons can hit or, before one is chosen, that any can.
   * @param {Positions} hexes
   * @returns {number[]}
   */
  targetsInRange(hexes) {
    const { attack } = this;
    const shots = shotsOf(attack);
    return targetNumbers.filter((number) =>
      shots.length
        ? shots.every(({ arm }) => canHit(arm, number, hexes, attack))
        : arms.some((arm) => unspent(arm, attack) && canHit(arm, number, hexes, attack)),
    );
  }

  /**
   * @param {Arm} arm
   * @returns {Element}
   */
  armButton(arm) {
    const [count, most] = [this.attack.shots[arm.label] ?? 0, unspent(arm, this.attack)];
    const figures = most > 1 ? `${count}/${most} \u00d7 ${arm.attack}` : `${arm.attack}`;
    const label = [arm.label, html("small", {}, figures)];
    return toggle(label, count !== 0, () => this.cycleCount(arm), { "aria-label": arm.label });
  }

  /**
   * The parts of one Ogre go by their own names, to fit in a row.
   * @param {number} number
   * @param {number[]} listed
   * @returns {Element}
   */
  targetButton(number, listed) {
    const { name, part, unit } = gunnery.targets[number];
    const { targets } = this.attack;
    const alone = targets.length > 0 && listed.every((other) => gunnery.targets[other].unit === unit);
    return toggle((alone && part) || name, number === targets[0], () => this.aim(number), {
      "aria-label": name,
    });
  }

  /**
   * The buttons that finish or drop this attack, and those that go back to another.
   * @param {boolean} complete
   * @returns {Child}
   */
  actionRows(complete) {
    /** @type {(attack?: Attack) => void} */
    const turnTo = (attack) => {
      this.open(attack);
      redraw();
    };
    /** @type {() => void} */
    const toggleFallback = () => {
      this.addingFallback = !this.addingFallback;
      redraw();
    };
    /** @type {() => void} */
    const drop = () => this.edit((attack) => Object.assign(attack, { shots: {}, targets: [] }));
    const others = plan.attacks.filter((_, n) => n !== this.index);
    return [
      row(
        complete && button("Next attack", () => turnTo(), { class: "go" }),
        complete && toggle("Add a fallback", this.addingFallback, toggleFallback),
        plan.attacks[this.index] && button("Drop it", drop),
      ),
      row(others.map((one) => button(fireLine(one), () => turnTo(one), { class: "done" }))),
    ];
  }

  /** @returns {Required<TabView>} */
  show() {
    const { attack, addingFallback } = this;
    const hexes = positions();
    const [first] = attack.targets;
    const [aimed, armed] = [attack.targets.length > 0, shotsOf(attack).length > 0];
    const fault = attackFault(attack, hexes);
    /** @type {(number: number) => MaybeHex} */
    const hexOf = (number) => hexes.get(gunnery.targets[number].unit);
    const ready = arms.filter((arm) => attack.shots[arm.label] || this.canJoin(arm, hexes));
    const near = this.targetsInRange(hexes);
    let listed = aimed ? targetNumbers.filter((number) => hexOf(number) === hexOf(first)) : near;
    if (addingFallback) {
      listed = near.filter(
        (number) => !attack.targets.includes(number) && !targetFault(attack, number, hexes),
      );
    }
    const offerTargets = listed.length > 1 || listed[0] !== first;
    const offerArms = !addingFallback && (aimed || armed || this.weaponsFirst);
    return {
      shades: [
        ...shaded(near.map(hexOf), "foe"),
        ...ready.flatMap((arm) =>
          shaded([hexes.get(arm.unit.id)], attack.shots[arm.label] ? "chosen" : "open"),
        ),
        ...shaded(attack.targets.map(hexOf), "chosen"),
      ],
      panel: [
        !aimed &&
          aside(
            near.length ? "Tap a target, then the weapons that fire at it." : "Nothing more is in range.",
          ),
        aimed && !armed && describe(lookUp(unitsById, gunnery.targets[first].unit)),
        aimed && !armed && !ready.length && aside("No unfired weapon can hit it."),
        addingFallback &&
          aside(listed.length ? "If that target is gone, fire at:" : "These weapons have no other target."),
        offerTargets &&
          captionedRow(
            "At",
            listed.map((number) => this.targetButton(number, listed)),
          ),
        offerArms &&
          captionedRow(
            "With",
            ready.map((arm) => this.armButton(arm)),
          ),
        fault ? aimed && armed && warning(fault) : oddsRows(attack),
        this.actionRows(!fault),
      ],
    };
  }
}
