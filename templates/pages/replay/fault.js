// How a check of the transcript fails.

export class Fault extends Error {}

/**
 * @param {unknown} holds
 * @param {string} [reason] For the reader.
 * @returns {asserts holds}
 */
export function insist(holds, reason) {
  if (!holds) throw new Fault(reason);
}
