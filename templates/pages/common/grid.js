// The hex grid: where each hex lies, which hexes touch, and how far apart they are.

/** @import { Hex, MapData, MaybeHex, Point } from "types/map.js" */
import { lookUp, present } from "common/lists.js";

export const RADIUS = 42;
const COLUMN_WIDTH = 63;
const HALF_HEIGHT = 36;
// In columns and half hexes, clockwise from the north.
const AROUND = [
  [0, -2],
  [1, -1],
  [1, 1],
  [0, 2],
  [-1, 1],
  [-1, -1],
];

export class Grid {
  /** @type {Map<MaybeHex, Point>} */
  centres = new Map();
  /** @type {Map<string, Hex>} */
  byCentre = new Map();

  /** @param {MapData} map */
  constructor(map) {
    for (const [column, firstRow, x, top, length] of map.columns) {
      for (let n = 0; n < length; n++) {
        const hex = column + `${firstRow + n}`.padStart(2, "0");
        const y = top + 2 * n * HALF_HEIGHT;
        this.centres.set(hex, { x, y });
        this.byCentre.set(`${x} ${y}`, hex);
      }
    }
    this.hexes = [...this.byCentre.values()];
  }

  /**
   * @param {MaybeHex} hex
   * @returns {Point}
   */
  centre(hex) {
    return lookUp(this.centres, hex);
  }

  /**
   * The centres of those that are on the map.
   * @param {MaybeHex[]} hexes
   * @returns {Point[]}
   */
  points(hexes) {
    return present(hexes.map((hex) => this.centres.get(hex)));
  }

  /**
   * @param {Point} point
   * @returns {Hex | null}
   */
  hexAt({ x, y }) {
    /** @type {(hex: Hex) => number} */
    const gap = (hex) => Math.hypot(this.centre(hex).x - x, this.centre(hex).y - y);
    const nearest = this.hexes.reduce((best, hex) => (gap(hex) < gap(best) ? hex : best));
    return gap(nearest) <= RADIUS ? nearest : null;
  }

  /**
   * All six, clockwise from the north, with gaps at the map's edge.
   * @param {Hex} hex
   * @returns {(Hex | undefined)[]}
   */
  neighbours(hex) {
    const { x, y } = this.centre(hex);
    return AROUND.map(([dx, dy]) => this.byCentre.get(`${x + dx * COLUMN_WIDTH} ${y + dy * HALF_HEIGHT}`));
  }

  /**
   * @param {Hex} a
   * @param {Hex} b
   * @returns {number}
   */
  distance(a, b) {
    const [from, to] = [this.centre(a), this.centre(b)];
    const [dx, dy] = [Math.abs(from.x - to.x) / COLUMN_WIDTH, Math.abs(from.y - to.y) / HALF_HEIGHT];
    return dx + Math.max(0, (dy - dx) / 2);
  }
}
