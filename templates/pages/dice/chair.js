// One player's place at a dice table: the table as the judge last told it, and the way to send it something.

/** @import { DiceSeat, Row } from "types/dice.js" */
import { Connection, pause, Refused } from "table/connection.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 15000;

/** Nothing was played. The message says why, for the player. */
export class NotPlayed extends Error {}

export class Chair {
  /** @type {Row[]} */
  rows = []; // the whole log, the oldest first
  /** @type {(added: Row[]) => void} */
  onChange = () => {};
  /** @type {Promise<unknown>} */
  work = Promise.resolve(); // one thing at a time, so that no row is fetched twice
  salt = crypto.getRandomValues(new BigUint64Array(2)).reduce((text, n) => text + n.toString(36), "");

  /**
   * @param {Connection} connection
   * @param {DiceSeat} data
   */
  constructor(connection, data) {
    this.connection = connection;
    this.data = data;
    this.rows = data.log;
  }

  /**
   * @param {string} token
   * @param {number} since The first entry whose rows are wanted.
   * @returns {Promise<Chair>}
   */
  static async open(token, since = 0) {
    const connection = new Connection(token);
    return new Chair(connection, await connection.json(`dice?since=${since}`));
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   * @returns {Promise<T>}
   */
  inTurn(job) {
    const done = this.work.then(job);
    this.work = done.catch(() => {});
    return done;
  }

  /** @returns {Promise<Row[]>} The new rows. */
  async catchUp() {
    this.data = await this.connection.json(`dice?since=${this.data.entries}`);
    this.rows = this.rows.concat(this.data.log);
    this.onChange(this.data.log);
    return this.data.log;
  }

  /** Keeps up with the other players, until the table ends. */
  async follow() {
    const look = async () => {
      if ((await this.connection.json("head")).head !== this.data.head) await this.catchUp();
    };
    document.addEventListener("visibilitychange", () => document.hidden || this.inTurn(look));
    while (!this.data.over) {
      await pause(document.hidden ? HIDDEN_POLL_MS : POLL_MS);
      await this.inTurn(look);
    }
  }

  /**
   * @param {string} orders
   * @returns {Promise<void>}
   */
  play(orders) {
    return this.send("submit", { orders, salt: this.data.wants_salt ? this.salt : "" });
  }

  /**
   * Sends a change, written against the head that the player sees now. It is never sent against a later
   * one, so it plays at most once. Throws `NotPlayed` if it is refused.
   * @param {string} route
   * @param {object} body
   * @returns {Promise<void>}
   */
  send(route, body) {
    const { head, entries, side } = this.data;
    return this.inTurn(async () => {
      try {
        await this.connection.request(route, { ...body, head });
      } catch (error) {
        if (!(error instanceof Refused) || error.status === 401) throw error;
        if (error.status !== 409) throw new NotPlayed(reasons(error));
        await this.catchUp();
        const next = this.rows.find(({ seq }) => seq >= entries);
        if (next?.side === side && error.repeated) return; // it was played, and only the answer was lost
        throw new NotPlayed(
          next?.side === side
            ? "Something from you has just been played. Look at the log before you send this."
            : `${next?.side ?? "The host"} got in first, so this was not played. Send it again if you still want it.`,
        );
      }
      await this.catchUp();
    });
  }

  /** @returns {Promise<string>} The new token. */
  renewLink() {
    return this.inTurn(async () => {
      const { head } = await this.connection.json("head");
      this.connection.token = (await this.connection.json("act", { act: "new link", head })).token;
      return this.connection.token;
    });
  }
}

/**
 * @param {Refused} refusal
 * @returns {string}
 */
function reasons({ body: { problems }, message }) {
  const numbered = problems?.some(({ line }) => line && line > 1);
  return (
    problems
      ?.map(({ line, message }) => (numbered && line ? `Line ${line}: ${message}` : message))
      .join("\n") ?? message
  );
}
