// Firing: tap a target and the weapons, in either order, and read the odds.

const firing = {
  name: "Fire",
  index: plan.attacks.length, // of the attack being put together
  browsing: false, // a friend was tapped, so weapons are on offer before there is a target
  fallback: false,

  get attack() {
    return plan.attacks[this.index] ?? { shots: {}, targets: [] };
  },

  focus() {
    return this.show().shades.map(([hex]) => hex);
  },

  edit(how) {
    change(() => {
      this.index = Math.min(this.index, plan.attacks.length);
      const attack = (plan.attacks[this.index] = this.attack);
      how(attack);
      if (!shotsOf(attack).length && !attack.targets.length) this.open();
    });
  },

  // Given none, a new attack. One that never got a weapon is dropped.
  open(attack) {
    plan.attacks = plan.attacks.filter((one) => one === attack || shotsOf(one).length);
    Object.assign(this, { index: attack ? plan.attacks.indexOf(attack) : plan.attacks.length, browsing: false, fallback: false });
  },

  tap(hex) {
    const hexes = position();
    const here = unitsIn(hexes, hex);
    const numbers = targetNumbers().filter((number) => hexes.get(gunnery.targets[number].unit) === hex);
    const friends = here.filter((unit) => unit.arms?.length);
    if (numbers.length) {
      const fresh = numbers.filter((number) => !this.fallback || !this.attack.targets.includes(number));
      if (!this.fallback && !faultIn(this.attack, hexes)) this.open();
      if (fresh.length) this.aim(fresh[0]);
    } else if (friends.length) {
      const [arm, ...more] = friends.flatMap((unit) => unit.arms.map(({ label }) => arms.get(label)));
      if (!faultIn(this.attack, hexes) && ![arm, ...more].some((one) => this.able(one, hexes))) this.open();
      this.browsing = true;
      if (!more.length && unspent(arm, this.attack)) this.load(arm);
    }
  },

  aim(number) {
    const fallback = this.fallback;
    this.fallback = false;
    this.edit((attack) => (attack.targets = fallback ? [...attack.targets, number] : [number]));
  },

  // Each tap takes one more, or for those that fire together one fewer, and then none.
  load(arm) {
    const [most, now] = [unspent(arm, this.attack), this.attack.shots[arm.label] ?? 0];
    const count = arm.together ? (now || most + 1) - 1 : (now + 1) % (most + 1);
    this.edit((attack) => (count ? (attack.shots[arm.label] = count) : delete attack.shots[arm.label]));
  },

  able(arm, hexes) {
    const { attack } = this;
    const numbers = attack.targets.length ? attack.targets.slice(0, 1) : targetNumbers();
    return unspent(arm, attack) > 0 && numbers.some((number) => canHit(arm, number, hexes, attack));
  },

  armChip(arm) {
    const [count, most] = [this.attack.shots[arm.label] ?? 0, unspent(arm, this.attack)];
    const figures = most > 1 ? `${count}/${most} \u00d7 ${arm.attack}` : `${arm.attack}`;
    return toggle([arm.label, html("small", {}, figures)], count, () => this.load(arm), { "aria-label": arm.label });
  },

  // The parts of one Ogre go by their own names, to fit in a row.
  targetChip(number, listed) {
    const { name, part, unit } = gunnery.targets[number];
    const alone = listed.every((other) => gunnery.targets[other].unit === unit) && this.attack.targets.length;
    return toggle((alone && part) || name, number === this.attack.targets[0], () => this.aim(number), { "aria-label": name });
  },

  odds(number, place) {
    const { name, part, blind } = gunnery.targets[number];
    const lead = place ? "Else " : "";
    if (blind) return aside(`${lead}${name} is face down. The shot reveals it, and is spent whatever it is.`);
    const harm = total(shotsOf(this.attack), ({ arm, count }) => (arm.harm[number] ?? 0) * count);
    if (!membersOf(this.attack, number).length) return aside(`${lead}${name} is always hit, for up to ${harm} SP.`);
    return forecast(this.attack, number).filter(({ odds }) => odds).map(({ name, strength, defense, odds, faces }) =>
      html("div", { class: "row odds" },
        faces.map((face, n) => die(face === "NE" ? "\u2013" : face, n + 1, face)),
        html("span", {}, html("b", {}, odds), ` ${lead}${name}: `,
          part === "treads" ? "each rolls alone" : `${strength} against ${defense}`)));
  },

  show() {
    const [{ attack }, hexes] = [this, position()];
    const [shots, [first]] = [shotsOf(attack), attack.targets];
    const hexOf = (number) => hexes.get(gunnery.targets[number].unit);
    const ready = [...arms.values()].filter((arm) => attack.shots[arm.label] || this.able(arm, hexes));
    const inRange = (number) => (shots.length
      ? shots.every(({ arm }) => canHit(arm, number, hexes, attack))
      : [...arms.values()].some((arm) => unspent(arm, attack) && canHit(arm, number, hexes, attack)));
    const near = targetNumbers().filter(inRange);
    const listed = this.fallback ? near.filter((number) => !attack.targets.includes(number) && !faultWith(attack, number, hexes))
      : first === undefined ? near : targetNumbers().filter((number) => hexOf(number) === hexOf(first));
    const fault = shots.length > 0 && first !== undefined && faultIn(attack, hexes);
    const sound = !faultIn(attack, hexes);
    const act = (label, how, more) => button(label, () => (how(), refresh()), more);
    return {
      shades: [
        ...near.map((number) => [hexOf(number), "foe"]),
        ...ready.map((arm) => [hexes.get(arm.unit.id), attack.shots[arm.label] ? "chosen" : "open"]),
        ...attack.targets.map((number) => [hexOf(number), "chosen"]),
      ],
      panel: [
        first === undefined
          ? aside(near.length ? "Tap a target, then the weapons that fire at it." : "Nothing more is in range.")
          : !shots.length && [described(units.get(gunnery.targets[first].unit)), !ready.length && aside("No unfired weapon can hit it.")],
        this.fallback && aside(listed.length ? "If that target is gone, fire at:" : "These weapons have no other target."),
        (listed.length > 1 || listed[0] !== first) && row(listed.length > 0 && caption("At"), listed.map((number) => this.targetChip(number, listed))),
        !this.fallback && (first !== undefined || shots.length > 0 || this.browsing) && row(ready.length > 0 && caption("With"), ready.map((arm) => this.armChip(arm))),
        warning(fault) || (sound && attack.targets.map((number, place) => this.odds(number, place))),
        row(
          sound && [
            act("Next attack", () => this.open(), { class: "go" }),
            toggle("Add a fallback", this.fallback, () => ((this.fallback = !this.fallback), refresh())),
          ],
          plan.attacks[this.index] && button("Drop it", () => this.edit((one) => Object.assign(one, { shots: {}, targets: [] }))),
        ),
        row(plan.attacks.filter((one) => one !== attack).map((one) => act(fireLine(one), () => this.open(one), { class: "done" }))),
      ],
    };
  },
};

const caption = (words) => html("span", { class: "aside" }, words);
const targetNumbers = () => [...gunnery.targets.keys()];
