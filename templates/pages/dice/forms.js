// The fields and forms of a dice table's page.

/** @import { Attributes, Child } from "common/elements.js" */
/** @import { Chair } from "dice/chair.js" */
import { html } from "common/elements.js";
import { button } from "common/widgets.js";
import { NotPlayed } from "dice/chair.js";
import { DOUBLE_TAP_MS } from "panels/dialogs.js";
import { refusalWords } from "steps/words.js";

/** For text that a phone must not "correct". */
export const EXACT = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/** @type {(more?: Attributes) => HTMLInputElement} */
export const input = (more = {}) =>
  /** @type {HTMLInputElement} */ (html("input", { autocomplete: "off", ...more }));

/** @type {(words: Child, field: Element) => Element} */
export const labelled = (words, field) => html("label", {}, html("span", { class: "aside" }, words), field);

/** @type {(label: Child) => Element} */
export const goButton = (label) => html("button", { class: "go", type: "submit" }, label);

/** @type {(label: Child, click: () => void, more?: Attributes) => Element} */
export const plainButton = (label, click, more = {}) => button(label, click, { type: "button", ...more });

/**
 * A form that sends once, however often it is tapped. A refusal leaves all its fields as they are.
 * @param {() => Promise<void>} send
 * @param {(refusal: Element) => Child} contents Puts the place for a refusal among them.
 * @returns {HTMLFormElement}
 */
export function form(send, contents) {
  const refusal = html("p", { class: "warning refusal", role: "alert" });
  const made = /** @type {HTMLFormElement} */ (html("form", {}, contents(refusal)));
  // The tap that brought the form up may have a second half.
  const shown = performance.now();
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (made.getAttribute("aria-busy") === "true" || performance.now() - shown < DOUBLE_TAP_MS) return;
    made.setAttribute("aria-busy", "true");
    refusal.textContent = "";
    try {
      await send();
    } catch (error) {
      if (!(error instanceof NotPlayed)) throw error;
      refusal.replaceChildren(html("span", {}, refusalWords(error.message)));
      refusal.scrollIntoView({ block: "nearest" });
    } finally {
      made.setAttribute("aria-busy", "false");
    }
  };
  return made;
}

export class Stepper {
  /**
   * @param {string} name
   * @param {[least: number, most: number]} range A number that may be negative is shown with its sign.
   * @param {() => void} changed
   */
  constructor(name, range, changed) {
    this.range = range;
    this.value = 0;
    this.output = html("output", {});
    /** @type {(label: string, by: number, words: string) => Element} */
    const step = (label, by, words) =>
      plainButton(
        label,
        () => {
          this.set(this.value + by);
          changed();
        },
        { "aria-label": `${name}: ${words}` },
      );
    const [less, more] = [step("\u2212", -1, "less"), step("+", 1, "more")];
    this.element = html("div", { class: "stepper" }, html("h3", {}, name), less, this.output, more);
    this.set(0);
  }

  /** @param {number} value */
  set(value) {
    const [least, most] = this.range;
    this.value = Math.max(least, Math.min(value, most));
    this.output.textContent = `${least < 0 && this.value > 0 ? "+" : ""}${this.value}`;
  }
}

/**
 * @param {Chair} chair
 * @returns {Child} Nothing, once the player has rolled.
 */
export function saltField(chair) {
  if (!chair.data.wants_salt) return null;
  const field = input({ ...EXACT, value: chair.salt });
  field.oninput = () => {
    chair.salt = field.value;
  };
  const why =
    "Your first roll or draw mixes these words into all later dice, so the host cannot have picked them.";
  const salt = html(
    "details",
    { class: "salt" },
    html("summary", {}, "Your salt"),
    labelled(`${why} You can change them.`, field),
  );
  salt.addEventListener("toggle", () => {
    field.value = chair.salt;
  });
  return salt;
}
