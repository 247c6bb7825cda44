// Presses whatever the pad offers, at random, in each phase. The same seed gives the same sheet.
// Playwright evaluates this file as one function, so it is not a module.

/** Returns what the pad shows at the end. */
async ([seed, presses]) => {
  let random = Math.imul(seed + 1, 2654435761);
  const pick = (items) => {
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((random / 2 ** 32) * items.length)];
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const byId = (id) => document.getElementById(id);
  const name = (button) => button.ariaLabel ?? button.textContent;
  const buttons = (pattern) =>
    all("#panel button, #main").filter((one) => one.ariaDisabled !== "true" && pattern.test(name(one)));
  // Laying out the page after each press would take most of the time.
  const { board } = await import("pad/data.js");
  document.body.hidden = true;
  const vain = [];
  let clock = 0;
  performance.now = () => (clock += 1000); // so that no tap is taken for half of a double tap

  async function press(thing) {
    const hex = thing?.dataset.hex;
    if (hex) board.onTap(hex);
    else thing?.click();
    for (let n = 0; n < 20; n++) await null;
    if (!byId("asking").open) return;
    // A choice may spoil lines that were in the draft, but never the one that it adds.
    const kept = Object.values(localStorage).map((one) => JSON.parse(one).value.now.lines);
    for (const { textContent } of all("#asking p")) {
      const [, line] = textContent.split("This also takes back: ");
      if (line && !kept.flat().includes(line) && !/^(place|reserve|(second )?overrun)/.test(line))
        vain.push(line);
    }
    byId("yes").click();
    while (byId("desk").ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve));
  }

  /** Each kind of thing is as likely as another, however many there are of it. */
  async function play(count, ...kinds) {
    for (let n = 0; n < count; n++)
      await press(pick(pick(kinds.map((kind) => kind()).filter((some) => some.length)) ?? []));
    await press(byId("drop"));
  }
  const shaded = (kinds) => () => all(`#shades :is(${kinds})`);
  const go = () =>
    /too full|cannot stop/.test(byId("panel").textContent) && pick([0, 1, 1, 1, 1, 1, 1, 1])
      ? [byId("drop")]
      : all("#main:is(.go, .bad)").filter((one) => !/^Suggest/.test(name(one)));
  const main = () =>
    byId("main").disabled
      ? all("#drop:not([hidden])")
      : buttons(/^(Move|Bring|Next|Attack|Done|Leave it|Back$)/).filter((one) => one.id);
  const counters = () => all("#counters use");
  const errands = () => buttons(/^(Mount|Dismount|Run|Enter|Then|Join|.* again$)/);
  const rarely = (kind) => () => (pick([0, 0, 0, 1]) ? kind() : []);
  const any = () => buttons(/^(?!Suggest|Back|Planned|Take|Leave by|Attack|Aim)./);
  const slips = rarely(() => [...buttons(/^(Take|Leave by)/), byId("undo")]);
  const moving = () =>
    play(
      presses,
      main,
      main,
      go,
      go,
      errands,
      rarely(counters),
      shaded(".open"),
      shaded(".open"),
      shaded(".open, .risky"),
      shaded(".foe"),
      shaded(".foe"),
      rarely(any),
      slips,
    );
  const anywhere = () =>
    /^Cruise/.test(byId("title").textContent)
      ? all("#numbers text").map(({ id }) => ({ dataset: { hex: id.slice(4) } }))
      : [];
  const firing = () =>
    play(
      presses,
      main,
      go,
      any,
      any,
      shaded(".target"),
      anywhere,
      rarely(() => buttons(/^(Aim|Attack|Planned)/)),
      rarely(counters),
    );

  if (byId("end").textContent === "Finish") {
    if (pick([0, 1])) await press(buttons(/^Suggest/)[0]);
    await play(presses, any, shaded(".open"), shaded(".open"), rarely(counters));
    await play(
      presses,
      () =>
        buttons(/^(?!Give|Suggest|Done)./)
          .slice(0, 1)
          .filter(() => !all("#shades .open").length),
      shaded(".open"),
    );
  } else {
    if (byId("title").textContent === "Move") await moving();
    await firing();
    if (pick([0, 0, 1]) && buttons(/^Back to moves/).length) {
      await press(buttons(/^Back to moves/)[0]);
      await moving();
    }
    if (byId("end").textContent === "Second moves") {
      await press(byId("end"));
      await moving();
      await press(buttons(/^Back to fire/)[0]);
    }
  }
  await press(buttons(/^Planned/)[0]);
  const attacks = byId("title").textContent === "Planned attacks" ? all("#panel button") : [];
  const odds = attacks.map((one) => one.querySelector("small")?.textContent ?? "");
  await press(byId("drop"));
  if (byId("end").textContent === "Second moves") await press(byId("end"));
  const shown = {
    phase: byId("title").textContent,
    counters: counters().map(({ dataset }) => [dataset.unit, dataset.hex]),
  };
  await press(byId("end"));
  document.body.hidden = false;
  const texts = (selector) => all(selector).map((one) => one.textContent);
  const notes = {
    unread: texts("#unread pre"),
    doubts: texts("#doubts pre"),
    unknown: texts("#unknown pre"),
  };
  return { ...shown, ...notes, odds, vain, warnings: texts("#warnings > p") };
};
