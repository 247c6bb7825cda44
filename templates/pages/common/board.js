// Drawing shades, lines, counters and words over the map's terrain.

/** @import { Child } from "common/elements.js" */
/** @import { Counter, Hex, Line, MapData, MaybeHex, Scene, Shade, ShadeKind } from "types/map.js" */
import { put, svg } from "common/elements.js";
import { Grid, RADIUS } from "common/grid.js";
import { grouped } from "common/lists.js";
import { find } from "common/page.js";
import { Viewport } from "common/viewport.js";

export const SHOT_COLOUR = "#b3190b";
export const MISSILE_COLOUR = "#7a1fa2";
const OUTLINE = "l21-36h42l21 36-21 36h-42z"; // from the west corner

/** @type {(hexes: MaybeHex[], kind: ShadeKind) => Shade[]} */
export const shaded = (hexes, kind) => hexes.map((hex) => [hex, kind]);

export class Board {
  /** @type {(hex: Hex) => void} */
  onTap = () => {};

  /** @param {MapData} map */
  constructor(map) {
    this.grid = new Grid(map);
    put(
      "numbers",
      this.grid.hexes.map((hex) => {
        const { x, y } = this.grid.centre(hex);
        return svg("text", { x, y: y - 20, id: `hex-${hex}` }, hex.slice(-4));
      }),
    );
    this.viewport = new Viewport(find("#board", SVGSVGElement), map.width, map.height, (point) => {
      const hex = this.grid.hexAt(point);
      if (hex) this.onTap(hex);
    });
  }

  /**
   * @param {MaybeHex[]} hexes
   * @param {number} [leastScale]
   */
  reveal(hexes, leastScale) {
    this.viewport.reveal(this.grid.points(hexes), leastScale);
  }

  /**
   * Whatever is not on the map is left out.
   * @param {Scene} scene
   */
  draw({ shades = [], lines = [], counters = [], tags = [] }) {
    /** @type {(pair: [MaybeHex, unknown]) => boolean} */
    const onMap = ([hex]) => this.grid.centres.has(hex);
    put(
      "shades",
      shades.filter(onMap).map(([hex, kind]) => {
        const { x, y } = this.grid.centre(hex);
        return svg("path", { d: `M${x - RADIUS} ${y}${OUTLINE}`, class: kind, "data-hex": `${hex}` });
      }),
    );
    put(
      "lines",
      lines.map((line) => this.line(line)),
    );
    const stacks = [...grouped(counters, (one) => one.hex)].filter(onMap);
    put(
      "counters",
      stacks.map(([hex, stack]) => this.stack(hex, stack)),
    );
    put(
      "tags",
      [...grouped(tags.filter(onMap), ([hex]) => hex)].map(([hex, some]) => {
        const { x, y } = this.grid.centre(hex);
        return svg("text", { x, y: y + 37 }, [...new Set(some.map(([, words]) => words))].join(", "));
      }),
    );
  }

  /**
   * @param {Line} line
   * @returns {Child}
   */
  line({ hexes, colour, kind }) {
    const points = this.grid.points(hexes).map(({ x, y }) => [x, y + 8]);
    if (points.length < 2) return null;
    return [
      svg("path", { d: `M${points.join("L")}`, stroke: colour, class: kind }),
      svg("circle", { cx: points[0][0], cy: points[0][1], r: 7, fill: colour }),
    ];
  }

  /**
   * The counters of one hex, shrunk to lie side by side.
   * @param {MaybeHex} hex
   * @param {Counter[]} counters
   * @returns {Element[]}
   */
  stack(hex, counters) {
    const { x, y } = this.grid.centre(hex);
    const across = Math.ceil(Math.sqrt(counters.length));
    const rows = Math.ceil(counters.length / across);
    const scale = across === 1 ? 1 : 1.2 / across;
    return counters.map(({ id, face }, n) => {
      const dx = ((n % across) - (across - 1) / 2) * 58;
      const dy = (Math.floor(n / across) - (rows - 1) / 2) * 48;
      const transform = `translate(${x} ${y + 9}) scale(${scale}) translate(${dx} ${dy})`;
      return svg("use", { href: `#${face}`, transform, "data-unit": id, "data-hex": `${hex}` });
    });
  }
}
