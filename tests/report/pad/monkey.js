// Presses whatever the pad offers, at random, in each of its tabs. The same seed gives the same sheet.
// Playwright evaluates this file as one function, so it is not a module.

/** @type {(given: [seed: number, presses: number]) => string[]} The pad's warnings at the end. */
([seed, presses]) => {
  let random = seed;
  /** @type {<T>(items: T[]) => T | undefined} */
  const pick = (items) => {
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    return items[(random >>> 8) % items.length];
  };
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) => [...document.querySelectorAll(selector)];
  const board = document.getElementById("board");

  /** @param {string} hex */
  function tap(hex) {
    const number = document.getElementById(`hex-${hex}`);
    const centre = new DOMPoint(+number.getAttribute("x"), +number.getAttribute("y") + 20);
    const { x, y } = centre.matrixTransform(number.getScreenCTM());
    for (const type of ["pointerdown", "pointerup"]) {
      board.dispatchEvent(new PointerEvent(type, { pointerId: 1, clientX: x, clientY: y }));
    }
  }

  for (let tab = 0; tab < all("#tabs button").length - 1; tab++) {
    all("#tabs button")[tab].click();
    for (let n = 0; n < presses; n++) {
      const buttons = all("#panel button:enabled").filter(
        (one) => !/^(Drop|Clear|Suggest)/.test(one.textContent),
      );
      const kinds = [
        buttons,
        all("#panel .go"),
        all("#shades .foe"),
        all("#shades :is(.open, .risky, .blast)"),
      ];
      const chosen = pick(pick(kinds.filter((some) => some.length)) ?? []);
      if (chosen?.dataset.hex) tap(chosen.dataset.hex);
      else chosen?.click();
    }
  }
  return all("#warnings p").map((one) => one.textContent);
};
