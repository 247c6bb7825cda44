// Talking to the judge. A request that gets no answer is made again until it does.

import { put } from "common/elements.js";
import { byId } from "common/page.js";

const PATIENCE_MS = 20000;
const LONGEST_WAIT_MS = 5000;

/** The judge has answered, and the answer is no. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {{error?: string, problems?: {line?: number, message: string}[], dice_table?: boolean}} body
   * @param {boolean} repeated The request was made before, and the judge may have acted on it unheard.
   */
  constructor(status, body, repeated) {
    super(body.error ?? body.problems?.map(({ message }) => message).join(" ") ?? `Status ${status}.`);
    this.status = status;
    this.body = body;
    this.repeated = repeated;
  }
}

/** @param {string} words None takes the notice away. */
export function showTrouble(words = "") {
  put("trouble", words);
  byId("trouble").hidden = !words;
}

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Connection {
  /** @param {string} token */
  constructor(token) {
    this.token = token;
    const game = location.pathname.split("/").filter(Boolean).at(-1);
    this.address = new URL(`../api/games/${game}/`, location.href);
  }

  /**
   * A POST can be made again safely, because it names the head that it was written against.
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<Response>}
   */
  async request(route, body) {
    for (let tries = 0; ; tries++) {
      const response = await this.once(route, body);
      if (response && response.status <= 500 && response.status !== 429) {
        showTrouble();
        if (response.ok) return response;
        throw new Refused(response.status, await response.json().catch(() => ({})), tries > 0);
      }
      const why = !response
        ? "No connection."
        : response.status === 429
          ? "The judge is busy."
          : "The judge is not answering.";
      showTrouble(`${why} Your moves are kept. Trying again\u2026`);
      await pause(Math.min(LONGEST_WAIT_MS, 400 * 2 ** tries));
    }
  }

  /**
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<Response | null>} With its whole body read, or null if it did not arrive.
   */
  async once(route, body) {
    try {
      const response = await fetch(new URL(route, this.address), {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      return new Response(await response.blob(), { status: response.status });
    } catch {
      return null;
    }
  }

  /**
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async json(route, body) {
    return (await this.request(route, body)).json();
  }

  /**
   * Saves what a route answers as a file.
   * @param {string} route
   * @param {string} name
   * @returns {Promise<void>}
   */
  async save(route, name) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await (await this.request(route)).blob());
    link.download = name;
    link.click();
  }
}
