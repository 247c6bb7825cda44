// What the side may set up: the prices, zones and limits that the judge embedded in the pad.

/** @import { MaybeHex } from "types/map.js" */
/** @import { Area, SetupData } from "types/setup.js" */
import { lookUp } from "common/lists.js";
import { data, grid } from "pad/data.js";

export const { shop } = /** @type {SetupData} */ (data);

/** @type {Map<Area, Set<MaybeHex>>} */
const unpacked = new Map();

/**
 * @param {Area} area The lengths of runs along the map's list of hexes: out, in, out and so on.
 * @returns {Set<MaybeHex>}
 */
export function hexesIn(area) {
  if (!unpacked.has(area)) {
    const inside = area.split(" ").flatMap((length, n) => Array(+length).fill(n % 2 === 1));
    unpacked.set(area, new Set(grid.hexes.filter((_, n) => inside[n])));
  }
  return lookUp(unpacked, area);
}
