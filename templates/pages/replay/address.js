// Keeping the step in the page's address, so that it survives a reload and can be shared.

const PAUSE = 120; // milliseconds; browsers refuse a page that changes its address many times a second

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @type {(at: number) => string} */
export const addressOf = (at) => `#step-${at + 1}`;

/** @returns {number} */
export function stepInAddress() {
  return Number(/^#step-(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1;
}

/** @param {number} at */
export function keepInAddress(at) {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", addressOf(at)), PAUSE);
}
