// The counters on the board: each alone in its hex, or as a row of a stack. One that moves slides there.

/** @import { Grid } from "common/grid.js" */
/** @import { Counter, Line, MaybeHex, Point } from "types/map.js" */
import { put, svg } from "common/elements.js";
import { grouped } from "common/lists.js";
import { prefersStillness } from "common/page.js";

const DROP = 8; // below the hex's centre, which leaves its number clear
const ROW_HEIGHT = 18; // as in board_drawing.py
const MOST_ROWS = 4;
const MS_A_HEX = 130;

export class Counters {
  /** @type {Map<string, MaybeHex>} */
  places = new Map();

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  /**
   * @param {Counter[]} counters
   * @param {Line[]} lines A counter slides along one that joins its old hex to its new one.
   */
  draw(counters, lines) {
    const shown = counters.filter(({ hex }) => this.grid.centres.has(hex));
    const stacks = [...grouped(shown, ({ hex }) => hex)];
    put(
      "counters",
      stacks.map(([hex, stack]) => this.stack(this.grid.centre(hex), stack, lines)),
    );
    this.stand(shown);
  }

  /** @param {Counter[]} counters Where the next drawing slides them from. */
  stand(counters) {
    this.places = new Map(counters.map(({ id, hex }) => [id, hex]));
  }

  /**
   * @param {Point} centre
   * @param {Counter[]} stack
   * @param {Line[]} lines
   * @returns {Element[]}
   */
  stack({ x, y }, stack, lines) {
    const rows = Math.min(stack.length, MOST_ROWS);
    const room = stack.length > rows ? rows - 1 : rows;
    // Four rows need the whole hex, and cover its number.
    const [middle, scale] = rows === MOST_ROWS ? [y, 0.9] : [y + DROP, rows === 2 ? 1.12 : 1];
    /** @type {(row: number) => string} */
    const place = (row) =>
      `translate(${x} ${middle}) scale(${scale}) translate(0 ${(row - (rows - 1) / 2) * ROW_HEIGHT})`;
    const drawn = stack.map((counter, row) => {
      const { id, hex, face, spent } = counter;
      const href = row < room && `#${face}${rows > 1 ? "-row" : ""}`;
      const use = svg("use", { href, transform: place(row), "data-unit": id, "data-hex": `${hex}` });
      const [width, height] = rows > 1 ? [62, ROW_HEIGHT] : [58, 52];
      const veil = { x: -width / 2, y: -height / 2, width, height, rx: 3, transform: place(row) };
      return this.slid(
        svg("g", {}, use, spent && href && svg("rect", { ...veil, class: "spent" })),
        counter,
        lines,
      );
    });
    if (room === stack.length) return drawn;
    const box = svg("rect", { x: -24, y: -ROW_HEIGHT / 2, width: 48, height: ROW_HEIGHT, rx: 4 });
    const count = svg("text", { y: 6 }, `+${stack.length - room}`);
    return [...drawn, svg("g", { class: "more", transform: place(room) }, box, count)];
  }

  /**
   * @param {Element} node
   * @param {Counter} counter
   * @param {Line[]} lines
   * @returns {Element}
   */
  slid(node, { id, hex }, lines) {
    const from = this.places.get(id);
    if (!from || from === hex || prefersStillness()) return node;
    const ways = lines.filter(({ kind }) => kind !== "shot").map(({ hexes }) => hexes);
    const way = ways.find((hexes) => hexes.at(-1) === hex && hexes.includes(from)) ?? [from, hex];
    const [points, end] = [this.grid.points(way.slice(way.lastIndexOf(from))), this.grid.centre(hex)];
    const frames = points.map(({ x, y }) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)` }));
    node.animate(frames, { duration: Math.min(600, MS_A_HEX * points.length), easing: "ease-out" });
    return node;
  }
}
