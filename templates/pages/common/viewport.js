// Panning and zooming the map by finger, mouse or button, and telling a tap from a drag.

/** @import { Point } from "types/map.js" */
import { byId } from "common/page.js";

// A scale is the screen pixels to one of the map's.
const CLOSEST_SCALE = 2.2;
const COMFORTABLE_SCALE = 0.62; // a hex is then 45 pixels high
const LEAST_DRAG = 8; // a finger that moves less than this has tapped
const BUTTONS_WIDTH = 54; // left free, so that every hex can be brought out from under the zoom buttons

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @type {(centre: number, seen: number, all: number) => number} */
const keptOnMap = (centre, seen, all) =>
  seen >= all ? all / 2 : Math.max(seen / 2 - 20, Math.min(centre, all - seen / 2 + 20));

export class Viewport {
  /** @type {Map<number, PointerEvent>} */
  fingers = new Map();
  dragged = false;
  scale = 0;

  /**
   * @param {SVGSVGElement} node
   * @param {number} width
   * @param {number} height
   * @param {(point: Point) => void} tapped
   */
  constructor(node, width, height, tapped) {
    this.node = node;
    this.width = width;
    this.height = height;
    this.x = width / 2;
    this.y = height / 2;
    node.onpointerdown = (event) => {
      node.setPointerCapture(event.pointerId);
      this.dragged = this.fingers.size > 0;
      this.fingers.set(event.pointerId, event);
    };
    node.onpointermove = (event) => this.drag(event);
    node.onpointercancel = (event) => this.fingers.delete(event.pointerId);
    node.onpointerup = (event) => {
      if (this.fingers.delete(event.pointerId) && !this.dragged) tapped(this.onMap(event));
    };
    node.onwheel = (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, this.onMap(event));
    };
    byId("closer").onclick = () => this.zoom(1.4);
    byId("further").onclick = () => this.zoom(1 / 1.4);
    byId("whole").onclick = () => this.zoom(0);
    new ResizeObserver(() => this.show()).observe(byId("map"));
  }

  /** @returns {DOMRect} */
  get box() {
    return this.node.getBoundingClientRect();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  onMap({ clientX, clientY }) {
    const { left, top, width, height } = this.box;
    return {
      x: this.x + (clientX - left - width / 2) / this.scale,
      y: this.y + (clientY - top - height / 2) / this.scale,
    };
  }

  /**
   * One finger pans, and two zoom.
   * @param {PointerEvent} event
   */
  drag(event) {
    const before = this.fingers.get(event.pointerId);
    if (!before || (!this.dragged && gap(event, before) < LEAST_DRAG)) return;
    this.dragged = true;
    this.fingers.set(event.pointerId, event);
    const other = [...this.fingers.values()].find((finger) => finger !== event);
    if (other) return this.zoom(gap(event, other) / (gap(before, other) || 1), this.onMap(other));
    this.x -= (event.clientX - before.clientX) / this.scale;
    this.y -= (event.clientY - before.clientY) / this.scale;
    this.show();
  }

  /**
   * @param {number} scale
   * @returns {number}
   */
  nearestAllowed(scale) {
    const { width, height } = this.box;
    const whole = Math.min((width - BUTTONS_WIDTH) / (this.width + 20), height / (this.height + 20));
    return Math.max(Math.min(scale, CLOSEST_SCALE), whole, 0.01);
  }

  /**
   * @param {number} factor
   * @param {Point} about The point that stays still.
   */
  zoom(factor, about = this) {
    const scale = this.nearestAllowed(this.scale * factor);
    this.x = about.x + ((this.x - about.x) * this.scale) / scale;
    this.y = about.y + ((this.y - about.y) * this.scale) / scale;
    this.scale = scale;
    this.show();
  }

  /**
   * Brings the points into view unless they are there already.
   * @param {Point[]} points
   * @param {number} leastScale It never zooms out further than this.
   */
  reveal(points, leastScale = COMFORTABLE_SCALE) {
    if (!points.length) return;
    /** @type {(axis: "x" | "y") => number[]} */
    const span = (axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])));
    const [[left, right], [top, bottom]] = [span("x"), span("y")];
    const { width, height } = this.box;
    const fits = Math.min(width / (right - left + 100), height / (bottom - top + 100));
    /** @type {(point: Point) => boolean} */
    const inside = ({ x, y }) =>
      Math.abs(x - this.x) + 36 < width / this.scale / 2 &&
      Math.abs(y - this.y) + 30 < height / this.scale / 2;
    const wanted = Math.max(leastScale, Math.min(fits, COMFORTABLE_SCALE));
    if (this.scale >= wanted && points.every(inside)) return;
    this.scale = Math.max(wanted, Math.min(this.scale, fits));
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    this.show();
  }

  /** @returns {void} */
  show() {
    this.scale = this.nearestAllowed(this.scale);
    const [across, down] = [this.box.width / this.scale, this.box.height / this.scale];
    this.x = keptOnMap(this.x, across, this.width + BUTTONS_WIDTH / this.scale);
    this.y = keptOnMap(this.y, down, this.height);
    this.node.setAttribute("viewBox", `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`);
  }
}
