// Making a roll by taps. The taps only write a line, which the judge reads like a typed one.

/** @import { Child } from "common/elements.js" */
/** @import { Chair } from "dice/chair.js" */
/** @import { ResultTable } from "types/dice.js" */
import { flatten, html } from "common/elements.js";
import { aside, row } from "common/widgets.js";
import { form, goButton, input, labelled, plainButton, Stepper } from "dice/forms.js";
import { openSheet } from "panels/dialogs.js";
import { unbrokenOdds } from "steps/words.js";

const COMMON = ["d6", "d10", "d20", "d100", "d4", "d8", "d12", "d66"];
const RECENT = 4;
const MOST_BY_TAPS = 99;

/**
 * @typedef {{kind: "common" | "named" | "recent", name: string}
 *   | {kind: "table", name: string, column?: string}} Pick
 */

/** It keeps its dice from one roll to the next, and its purpose until that is rolled. */
export class Roller {
  /** @type {Pick} */
  pick = { kind: "common", name: "d6" };
  count = new Stepper("How many", [1, MOST_BY_TAPS], () => this.show());
  modifier = new Stepper("Modifier", [-MOST_BY_TAPS, MOST_BY_TAPS], () => this.show());
  purpose = input({ placeholder: "the attack on Minsk", enterkeyhint: "done" });
  choices = html("div", {});
  go = goButton("");

  /**
   * @param {Chair} chair
   * @param {() => void} played
   */
  constructor(chair, played) {
    this.chair = chair;
    this.played = played;
    // The keyboard's own key only puts it away: the dice below may be yet to choose.
    this.purpose.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.purpose.blur();
    };
  }

  open() {
    const send = async () => {
      const purpose = this.purpose.value.trim();
      if (!purpose) this.purpose.focus(); // the judge will ask for one, and it may be out of sight
      await this.chair.play(`roll ${this.dice}${purpose && ` for ${purpose}`}`);
      this.purpose.value = "";
      this.modifier.set(0); // it belongs to one attack, and would be overlooked in the next
      this.played();
    };
    this.show();
    const contents = [labelled("What is it for?", this.purpose), this.choices];
    openSheet(
      "Roll dice",
      form(send, (refusal) => [contents, html("div", { class: "foot" }, refusal, this.go)]),
    );
  }

  /** @returns {string} */
  get dice() {
    const { pick, count, modifier } = this;
    const signed = modifier.value ? `${modifier.value > 0 ? "+" : ""}${modifier.value}` : "";
    if (pick.kind === "table") return [pick.name, pick.column, signed].filter(Boolean).join(" ");
    if (pick.kind === "named") return `${count.value} ${pick.name}`;
    return pick.kind === "common" ? `${count.value}${pick.name}${signed}` : pick.name;
  }

  /**
   * @param {Pick} pick
   * @param {string} label
   * @returns {Element}
   */
  choice(pick, label = pick.name) {
    const on = Object.entries(pick).every(([key, value]) => Reflect.get(this.pick, key) === value);
    const choose = () => {
      this.pick = pick;
      this.show();
      if (pick.kind === "table" && !pick.column)
        this.choices.querySelector(".grid tr:nth-child(2)")?.scrollIntoView({ block: "center" });
    };
    return plainButton(label, choose, { "aria-pressed": `${on}` });
  }

  show() {
    const { pick, chair } = this;
    const { named_dice, result_tables, side } = chair.data;
    const own = chair.rows.flatMap((one) => (one.side === side && one.dice ? [one.dice] : []));
    const recent = [...new Set(own.reverse())].slice(0, RECENT);
    const table = result_tables.find(({ name }) => pick.kind === "table" && name === pick.name);
    /** @type {(kind: Pick["kind"], names: string[]) => Element[]} */
    const picks = (kind, names) => names.map((name) => this.choice({ kind, name }));
    /** @type {(title: string, buttons: Element[]) => Child} */
    const group = (title, buttons) => buttons.length > 0 && [html("h3", {}, title), row(buttons)];
    const tables = result_tables.map(({ name }) => name);
    const counts = pick.kind === "common" || pick.kind === "named";
    this.count.element.toggleAttribute("inert", !counts);
    this.modifier.element.toggleAttribute("inert", pick.kind === "named" || pick.kind === "recent");
    const focused = this.choices.contains(document.activeElement) && document.activeElement;
    const contents = [
      html("div", { class: "sizes" }, picks("common", COMMON)),
      group("Your latest", picks("recent", recent)),
      html("div", { class: "steppers" }, this.count.element, this.modifier.element),
      group("This table's own", [...picks("named", Object.keys(named_dice)), ...picks("table", tables)]),
      pick.kind === "named" && aside(named_dice[pick.name]?.join(", ")),
      table && this.grid(table),
    ];
    this.choices.replaceChildren(...flatten(contents));
    // A keyboard's user keeps their place.
    const buttons = [...this.choices.querySelectorAll("button")];
    const again =
      buttons.find((one) => one === focused) ??
      buttons.find((one) => focused && one.textContent === focused.textContent);
    again?.focus({ preventScroll: true });
    this.go.textContent = `Roll ${this.dice}`;
  }

  /**
   * @param {ResultTable} table
   * @returns {Child}
   */
  grid({ name, dice, columns, rows }) {
    const picked = this.pick.kind === "table" ? columns.indexOf(this.pick.column ?? "") : -1;
    /** @type {(cells: string[], tag: string) => Element} */
    const line = ([first, ...cells], tag) =>
      html(
        "tr",
        {},
        html("th", {}, unbrokenOdds(first ?? "")),
        cells.map((cell, n) => html(tag, { class: n === picked && "picked" }, unbrokenOdds(cell))),
      );
    return [
      columns.length > 1 && [
        html("h3", {}, "Column"),
        row(columns.map((column) => this.choice({ kind: "table", name, column }, column))),
      ],
      html(
        "div",
        { class: "grid" },
        html(
          "table",
          {},
          line([dice, ...columns], "th"),
          rows.map((cells) => line(cells, "td")),
        ),
      ),
    ];
  }
}
