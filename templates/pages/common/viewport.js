// Panning and zooming the map by finger, mouse or button, and telling a tap from a drag.

/** @import { Point } from "types/map.js" */
import { byId, prefersStillness } from "common/page.js";

// A scale is the screen pixels to one of the map's.
const CLOSEST_SCALE = 2.2;
const COMFORTABLE_SCALE = 0.62; // a hex is then 45 pixels high
const [BIG_WINDOW, BIG_WINDOW_SCALE] = [700, 0.85];
const TAPPABLE_SCALE = 0.42;
const LEAST_DRAG = 8; // a finger that moves less than this has tapped
const MARGIN = 56; // pixels around the map, so that every hex can be brought out from under a button
const ROOM = 130; // of the map's units, left beyond what is brought into view
const GLIDE_MS = 260;

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @type {(centre: number, seen: number, all: number, margin: number) => number} */
const keptOnMap = (centre, seen, all, margin) =>
  seen >= all + 2 * margin ? all / 2 : Math.max(seen / 2 - margin, Math.min(centre, all - seen / 2 + margin));

export class Viewport {
  /** @type {Map<number, PointerEvent>} */
  fingers = new Map();
  dragged = false;
  placed = false; // the first view is shown at once
  scale = 0;
  glide = 0; // the animation frame of a move that is under way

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
      if (event.button) return;
      this.halt();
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
    byId("whole").onclick = () => this.showAll();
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
    const whole = Math.min(width / (this.width + 20), height / (this.height + 20));
    return Math.max(Math.min(scale, CLOSEST_SCALE), whole, 0.01);
  }

  /**
   * @param {number} factor
   * @param {Point} about The point that stays still.
   */
  zoom(factor, about = this) {
    this.halt();
    const scale = this.nearestAllowed(this.scale * factor);
    this.x = about.x + ((this.x - about.x) * this.scale) / scale;
    this.y = about.y + ((this.y - about.y) * this.scale) / scale;
    this.scale = scale;
    this.show();
  }

  /**
   * @param {Point} point
   * @returns {boolean}
   */
  sees({ x, y }) {
    const { width, height } = this.box;
    return (
      Math.abs(x - this.x) + 50 < width / this.scale / 2 &&
      Math.abs(y - this.y) + 70 < height / this.scale / 2
    );
  }

  /**
   * @param {number} y
   * @returns {number} How far down the window that is, from 0 to 1.
   */
  shareDown(y) {
    return 0.5 + ((y - this.y) * this.scale) / this.box.height;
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
    const comfortable = Math.min(width, height) > BIG_WINDOW ? BIG_WINDOW_SCALE : COMFORTABLE_SCALE;
    const wanted = Math.max(leastScale, Math.min(fits, comfortable));
    if (this.scale >= wanted && points.every((point) => this.sees(point))) return;
    const scale = this.nearestAllowed(Math.max(wanted, Math.min(this.scale, fits)));
    // The map moves no further than it must, so that the eye keeps its place.
    /** @type {(centre: number, low: number, high: number, pixels: number) => number} */
    const nearest = (centre, low, high, pixels) => {
      const half = pixels / scale / 2 - ROOM;
      return high - low > 2 * half || scale !== this.scale
        ? (low + high) / 2
        : Math.max(high - half, Math.min(centre, low + half));
    };
    this.glideTo(nearest(this.x, left, right, width), nearest(this.y, top, bottom, height), scale);
  }

  /**
   * Like `reveal`, but it leaves the map alone if the hexes are big enough to tap and one is in sight.
   * @param {Point[]} points
   */
  comeCloser(points) {
    if (this.scale < TAPPABLE_SCALE) this.reveal(points);
    else if (!points.some((point) => this.sees(point))) this.reveal(points, this.scale);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  glideTo(x, y, scale) {
    this.halt();
    const [from, began] = [{ x: this.x, y: this.y, scale: this.scale }, performance.now()];
    const sudden = !this.placed || prefersStillness() || document.hidden;
    const frame = () => {
      const gone = sudden ? 1 : Math.min(1, (performance.now() - began) / GLIDE_MS);
      const share = 1 - (1 - gone) ** 3;
      this.x = from.x + (x - from.x) * share;
      this.y = from.y + (y - from.y) * share;
      this.scale = from.scale + (scale - from.scale) * share;
      this.show();
      this.glide = gone < 1 ? requestAnimationFrame(frame) : 0;
    };
    this.placed = true;
    frame();
  }

  /** @returns {void} */
  showAll() {
    this.zoom(0);
    [this.x, this.y] = [this.width / 2, this.height / 2];
    this.show();
  }

  /** @returns {void} */
  halt() {
    cancelAnimationFrame(this.glide);
  }

  /** @returns {void} */
  show() {
    if (!this.box.width || !this.box.height) return;
    this.scale = this.nearestAllowed(this.scale);
    const [across, down] = [this.box.width / this.scale, this.box.height / this.scale];
    this.x = keptOnMap(this.x, across, this.width, MARGIN / this.scale);
    this.y = keptOnMap(this.y, down, this.height, MARGIN / this.scale);
    this.node.setAttribute("viewBox", `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`);
  }
}
