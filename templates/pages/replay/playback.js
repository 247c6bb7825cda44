// Stepping by itself, at a pace that leaves time to read.

/** @import { Step } from "types/steps.js" */
import { put } from "common/elements.js";
import { byId } from "common/page.js";

// In milliseconds.
const [SHORTEST, LONGEST, PER_LETTER] = [1000, 3000, 10];

export class Playback {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;
  playing = false;

  /** @param {() => void} advance */
  constructor(advance) {
    this.advance = advance;
  }

  /** @param {boolean} playing */
  set(playing) {
    clearTimeout(this.timer);
    this.playing = playing;
    put("play", playing ? "Pause" : "Play");
    // A screen reader could not keep up.
    byId("panel").setAttribute("aria-live", playing ? "off" : "polite");
  }

  /**
   * If it is playing, goes on when this step has had its time.
   * @param {Step} step
   */
  dwellOn({ items }) {
    clearTimeout(this.timer);
    const letters = items.flatMap(([text, details, quote]) => [text, ...details, quote]).join("").length;
    const time = Math.min(Math.max(SHORTEST, 500 + PER_LETTER * letters), LONGEST);
    if (this.playing) this.timer = setTimeout(this.advance, time);
  }
}
