// The decks and the player's hand. No card moves on one tap: each move has a step of its own to confirm it.

/** @import { Child } from "common/elements.js" */
/** @import { Chair } from "dice/chair.js" */
/** @import { Card, Deck } from "types/dice.js" */
import { flatten, html } from "common/elements.js";
import { aside } from "common/widgets.js";
import { EXACT, form, goButton, input, labelled, plainButton, Stepper } from "dice/forms.js";
import { openSheet } from "panels/dialogs.js";

/** @typedef {[label: string, line: (cards: string, deck: string) => string, meaning: string]} Move */

/** @type {Move[]} */
const FROM_HAND = [
  ["Show", (cards, deck) => `show ${cards} from ${deck}`, "Everyone will see what you show."],
  [
    "Discard",
    (cards, deck) => `discard ${cards} from ${deck}`,
    "Discards lie face down until the next shuffle.",
  ],
  [
    "Return",
    (cards, deck) => `return ${cards} to ${deck}`,
    "What you return goes back into the deck, unseen.",
  ],
];

/** @type {Move[]} */
const FROM_FACE_UP = [
  ["Put back", (cards, deck) => `put back ${cards} in ${deck}`, "What you put back can be drawn again."],
  [
    "Remove",
    (cards, deck) => `remove ${cards} from ${deck}`,
    "What you remove is out of play, even after a shuffle.",
  ],
];

export class Cards {
  list = html("div", {});
  shown = ""; // the decks that the list was made from

  /**
   * @param {Chair} chair
   * @param {() => void} played
   */
  constructor(chair, played) {
    this.chair = chair;
    this.played = played;
  }

  open() {
    this.refresh();
    openSheet(
      "Cards",
      this.list,
      plainButton("New deck or cup", () => this.newDeck(), { class: "wide" }),
    );
  }

  /** Cards that are picked stay so, unless a deck has changed. */
  refresh() {
    const { decks } = this.chair.data;
    if (this.shown === JSON.stringify(decks)) return;
    this.shown = JSON.stringify(decks);
    const made = decks.length ? decks.map((deck) => this.deck(deck)) : aside("This table has no deck yet.");
    this.list.replaceChildren(...flatten(made));
  }

  /**
   * @param {Deck} deck
   * @returns {Element}
   */
  deck(deck) {
    const { name, words, left, hand, face_up } = deck;
    const shuffle = () =>
      this.confirm(
        `Shuffle ${name}?`,
        aside("All that was drawn, shown or discarded goes back. Hands stay as they are."),
        goButton("Shuffle"),
        () => `shuffle ${name}`,
      );
    return html(
      "div",
      { class: "deck" },
      html("h2", {}, name),
      aside(words),
      html(
        "div",
        { class: "row even" },
        plainButton("Draw face up", () => this.deal(deck, "draw"), { disabled: !left }),
        plainButton("Take to hand", () => this.deal(deck, "take"), { disabled: !left }),
        plainButton("Shuffle", shuffle),
      ),
      hand.length > 0 && [html("h3", {}, "Your hand: tap to pick"), this.picker(name, hand, FROM_HAND)],
      face_up.length > 0 &&
        html(
          "details",
          {},
          html("summary", {}, `Face up (${face_up.length})`),
          this.picker(name, face_up, FROM_FACE_UP),
        ),
    );
  }

  /**
   * @param {string} deck
   * @param {Card[]} cards
   * @param {Move[]} moves
   * @returns {Child}
   */
  picker(deck, cards, moves) {
    /** @type {Set<Card>} */
    const picked = new Set();
    const actions = moves.map(([label, line, meaning]) => {
      const ask = () => {
        const faces = html(
          "div",
          { class: "row" },
          [...picked].map(([name]) => html("span", { class: "card" }, name)),
        );
        const written = [...picked].map(([, written]) => written).join(", ");
        const what = picked.size > 1 ? `${picked.size} cards` : "this card";
        this.confirm(`${label} ${what}?`, [faces, aside(meaning)], goButton(label), () =>
          line(written, deck),
        );
      };
      return plainButton(label, ask, { disabled: true });
    });
    const faces = cards.map((card) => {
      const flip = () => {
        if (!picked.delete(card)) picked.add(card);
        face.setAttribute("aria-pressed", `${picked.has(card)}`);
        for (const action of actions) action.toggleAttribute("disabled", !picked.size);
      };
      const face = plainButton(card[0], flip, { "aria-pressed": "false" });
      return face;
    });
    return [html("div", { class: "row cards" }, faces), html("div", { class: "row even" }, actions)];
  }

  /**
   * @param {Deck} deck
   * @param {"draw" | "take"} verb
   */
  deal({ name, left }, verb) {
    const [go, purpose] = [goButton(""), input()];
    const label = () => {
      go.textContent = verb === "draw" ? `Draw ${count.value} face up` : `Take ${count.value} to your hand`;
    };
    const count = new Stepper("How many", [1, left], label);
    label();
    const line = () =>
      `${verb} ${count.value} from ${name}${purpose.value.trim() && ` for ${purpose.value}`}`;
    if (verb === "draw")
      this.confirm(
        `Draw from ${name}`,
        [count.element, labelled("What is it for? You can leave this empty.", purpose)],
        go,
        line,
      );
    else
      this.confirm(
        `Take from ${name}`,
        [count.element, aside("The other players will see how many you take, and not which.")],
        go,
        line,
        () => this.open(),
      );
  }

  newDeck() {
    const name = input({ ...EXACT, placeholder: "events", required: true });
    const cards = /** @type {HTMLTextAreaElement} */ (
      html("textarea", { rows: 4, required: true, ...EXACT })
    );
    const fields = [
      labelled("Its name, in one word", name),
      labelled("Its cards, with commas or one to a line", cards),
      aside(
        "For numbered cards: ",
        html("code", {}, "1-110"),
        html("br", {}),
        "For chits: ",
        html("code", {}, "4 x German, End of turn"),
      ),
    ];
    const listed = () =>
      cards.value
        .split("\n")
        .map((line) => line.trim().replace(/,$/, ""))
        .filter(Boolean)
        .join(", ");
    // A second word of the name would be read as a card.
    name.pattern = "\\s*\\S+\\s*";
    name.title = "One word";
    this.confirm(
      "New deck or cup",
      fields,
      goButton("Make the deck"),
      () => `deck ${name.value} ${listed()}`,
      () => this.open(),
    );
  }

  /**
   * @param {string} title
   * @param {Child} contents
   * @param {Element} go
   * @param {() => string} line
   * @param {() => void} after
   */
  confirm(title, contents, go, line, after = this.played) {
    const send = () => this.chair.play(line()).then(after);
    const back = plainButton("Go back", () => this.open());
    openSheet(
      title,
      form(send, (refusal) => [contents, refusal, html("div", { class: "row even answers" }, back, go)]),
    );
  }
}
