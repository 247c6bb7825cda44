// Drawing shades, lines, counters and words over the map's terrain, and tapping a hex by finger or key.

/** @import { Child } from "common/elements.js" */
/** @import { Hex, Line, MapData, MaybeHex, Scene, Shade, Tag } from "types/map.js" */
import { Counters } from "common/counters.js";
import { parsedSvg, put, svg } from "common/elements.js";
import { Grid, RADIUS } from "common/grid.js";
import { grouped } from "common/lists.js";
import { byId, find } from "common/page.js";
import { Viewport } from "common/viewport.js";

export const SHOT_COLOUR = "#b3190b";
export const MISSILE_COLOUR = "#7a1fa2";
const OUTLINE = "l21-36h42l21 36-21 36h-42z"; // from the west corner
const DOTTED = ["open", "risky"];
const RINGS = ["target", "helper", "chosen", "foe"]; // outlined, above the lines
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0], ArrowDown: [3], ArrowRight: [1, 2], ArrowLeft: [5, 4] }; // as in `neighbours`

export class Board {
  /** @type {(hex: Hex) => void} */
  onTap = () => {};
  /** @type {Hex | null} */
  cursor = null; // the hex that the keyboard is on

  /** @param {MapData} map */
  constructor(map) {
    this.grid = new Grid(map);
    this.counters = new Counters(this.grid);
    this.colours = new Map(map.colours);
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
    byId("window").onkeydown = (event) => this.key(event);
  }

  /**
   * @param {MaybeHex[]} hexes
   * @param {number} [leastScale]
   */
  reveal(hexes, leastScale) {
    this.viewport.reveal(this.grid.points(hexes), leastScale);
  }

  /** @param {Record<string, string>} faces Each drawing, by its id. */
  addFaces(faces) {
    const fresh = Object.keys(faces).filter((id) => !document.getElementById(id));
    find("#faces", Element).append(...parsedSvg(fresh.map((id) => faces[id]).join("")));
  }

  /**
   * Whatever is not on the map is left out.
   * @param {Scene} scene
   */
  draw({ shades = [], lines = [], counters = [], tags = [] }) {
    this.shade("shades", shades);
    this.shade(
      "rings",
      shades.filter(([, kind]) => RINGS.includes(kind)),
    );
    put(
      "lines",
      lines.map((line) => this.line(line)),
    );
    this.counters.draw(counters, lines);
    this.tag("tags", tags);
  }

  /**
   * @param {string} layer
   * @param {Tag[]} tags
   */
  tag(layer, tags) {
    put(
      layer,
      [...grouped(tags, ([hex]) => hex)].map(([hex, some]) => {
        const at = this.grid.centres.get(hex);
        const words = [...new Set(some.map(([, words]) => words))].join(", ");
        return at && svg("text", { x: at.x, y: at.y + 37 }, words);
      }),
    );
  }

  /**
   * @param {string} layer
   * @param {Shade[]} shades
   */
  shade(layer, shades) {
    put(
      layer,
      shades.map(([hex, kind]) => {
        const at = this.grid.centres.get(hex);
        if (!at) return null;
        const d = `M${at.x - RADIUS} ${at.y}${OUTLINE}`;
        // A tint alone is lost on forest, and to some eyes.
        const dot =
          DOTTED.includes(kind) && svg("circle", { cx: at.x, cy: at.y + 8, r: 9, class: `${kind}-dot` });
        return [svg("path", { d, class: kind, "data-hex": `${hex}` }), dot];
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
      svg("circle", { cx: points[0][0], cy: points[0][1], r: 6, fill: colour }),
    ];
  }

  /** Takes everything off the terrain, and forgets where the player was looking. */
  clear() {
    this.draw({});
    this.cursor = null;
    for (const layer of ["danger", "threats", "cursor", "pointed"]) put(layer);
    this.viewport.showAll();
  }

  /** @param {MaybeHex} hex */
  point(hex) {
    if (!hex || !this.grid.centres.has(hex)) return;
    this.cursor = hex;
    this.shade("cursor", [
      [hex, "chosen"],
      [hex, "limit"],
    ]);
    const here = [...this.counters.places].filter(([, at]) => at === hex).map(([id]) => id);
    const shade = document.querySelector(`#shades [data-hex="${hex}"]`)?.getAttribute("class");
    put("pointed", [hex, ...here, shade].filter(Boolean).join(", "));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const from = this.cursor ?? this.grid.hexAt(this.viewport) ?? this.grid.hexes[0];
    if (event.key === "Enter" || event.key === " ") {
      this.point(from);
      this.onTap(from);
    } else if (event.key in ARROWS) {
      // Sideways, the cursor keeps to its row, which zigzags.
      const around = this.grid.neighbours(from);
      const ways = ARROWS[event.key].map((way) => around[way]);
      const hex = ways.find((hex) => hex?.slice(-2) === from.slice(-2)) ?? ways.find(Boolean) ?? from;
      this.point(hex);
      this.reveal([hex]);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
