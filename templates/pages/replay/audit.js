// Checking a transcript's signatures, order, links and dice, as docs/reference/transcript-format.md has them.

/** @import { Entry, Failure } from "types/replay.js" */
import { present } from "common/lists.js";
import { canonicalJson, checkSignature, sha256 } from "replay/crypto.js";
import { checkDice } from "replay/dice.js";
import { Fault, insist } from "replay/fault.js";

/** @typedef {string | null | undefined} Author A side, or null for the referee. */

/**
 * The kinds of entry that this page knows, by where the game's dice come from.
 * @type {Map<string | undefined, (string | undefined)[]>}
 */
const KINDS = new Map([
  ["referee", ["game", "sheet", "message", "act", "undo", "moderation", "anchor", "opening"]],
  ["beacon", ["game", "sheet", "message", "act", "undo", "moderation", "anchor", "opening", "notice"]],
  ["peers", ["game", "join", "start", "orders", "sheet", "message"]],
]);

export class Audit {
  /** @type {string[]} */
  hashes = []; // of the entries that have passed
  /** @type {Map<Author, string | undefined>} */
  keys = new Map();
  /** @type {Map<Author, string | undefined>} */
  links = new Map(); // the latest of each chain
  /** @type {Map<Author, string | null>} */
  salts = new Map();
  /** @type {string | undefined} */
  diceSource;
  /** @type {string | undefined} */
  commitment;
  /** @type {Entry | null} */
  unanswered = null; // a peer's orders, which the next entry must play
  /** @type {number | null} */
  firstUnknown = null; // the first entry of a kind unknown here; no dice are checked from there on
  /** @type {Failure | null} */
  failure = null;
  signaturesChecked = true;
  diceChecked = 0;

  /**
   * Checks the entries up to the first that fails.
   * @param {Entry[]} entries
   * @returns {Promise<Audit>}
   */
  async run(entries) {
    this.diceSource = entries[0]?.dice;
    try {
      for (const entry of entries) await this.check(entry);
    } catch (error) {
      this.failure = {
        seq: this.hashes.length,
        reason: error instanceof Fault ? error.message : "It is misshapen.",
      };
    }
    return this;
  }

  /**
   * @param {Entry} signed
   * @returns {Promise<void>}
   */
  async check({ sig, ...entry }) {
    const [seq, body] = [this.hashes.length, canonicalJson(entry)];
    insist(entry.seq === seq, "An entry was dropped, repeated or moved.");
    insist((entry.kind === "game") === (seq === 0), "The first entry, and no other, must begin the game.");
    const author = this.author(entry);
    const signature = await checkSignature(this.keys.get(author), sig, body);
    insist(signature !== "bad", "Its signature is false: it was changed after signing.");
    if (signature === "unchecked") this.signaturesChecked = false;
    insist(
      entry.prev === (this.hashes.at(-1) ?? null),
      "It does not follow the entry before: they are from different histories.",
    );
    if (!KINDS.get(this.diceSource)?.includes(entry.kind) || (!seq && entry.format !== 1))
      this.firstUnknown ??= seq;
    if (this.firstUnknown === null)
      this.diceChecked += await checkDice(entry, await this.seed(entry, author));
    this.hashes.push(await sha256(body));
  }

  /**
   * Who must have signed the entry. A key that it announces is noted.
   * @param {Entry} entry
   * @returns {Author}
   */
  author({ kind, side, key, seq }) {
    const peers = this.diceSource === "peers";
    insist(
      !peers || (kind === "join") === (seq === 1),
      "The second entry, and no other, must be a player's joining.",
    );
    if (!seq || (peers && kind === "join")) {
      insist(!this.keys.has(side), "The two players must differ.");
      this.keys.set(peers ? side : null, key);
    }
    if (!peers) return null;
    const sides = [...this.keys.keys()];
    if (kind === "start") return sides[0];
    return kind === "sheet" ? sides.find((other) => other !== side) : side;
  }

  /**
   * Follows the author's chain of links, and returns the seed of the entry's dice if it has one.
   * @param {Entry} entry
   * @param {Author} author
   * @returns {Promise<string | null>}
   */
  async seed(entry, author) {
    const { kind, side, salt, link, anchor, beacon } = entry;
    if (kind === "game" || kind === "join" || kind === "anchor") this.links.set(author, anchor);
    if (kind === "sheet" || kind === "orders") {
      insist(
        (await sha256(link)) === this.links.get(author),
        "Its link is not the next: these are not the committed dice.",
      );
      this.links.set(author, link);
    }
    if (this.diceSource === "peers") return this.peerSeed(entry);
    if (kind !== "sheet") return kind === "game" ? (anchor ?? null) : null;
    insist(salt === null || !this.salts.has(side), "It has a salt, but it is not its side's first sheet.");
    insist(
      !!beacon === (this.diceSource === "beacon"),
      "It must have a beacon's signature if the game has a beacon, and only then.",
    );
    if (!this.salts.has(side)) this.salts.set(side, salt === null ? null : await sha256(salt));
    return present([link, ...this.salts.values(), beacon]).join(" ");
  }

  /**
   * With no referee, each player gives half of every seed.
   * @param {Entry} entry
   * @returns {Promise<string | null>}
   */
  async peerSeed(entry) {
    const sent = this.unanswered;
    this.unanswered = entry.kind === "orders" ? entry : null;
    this.commitment ??= entry.commitment;
    insist((entry.kind === "sheet") === !!sent, "Each sheet must be answered, once, before anything else.");
    if (sent) {
      insist(
        entry.side === sent.side && entry.orders === sent.orders,
        "It does not play the orders that were signed.",
      );
      return `${sent.link} ${entry.link}`;
    }
    if (entry.kind !== "start") return null;
    insist(
      (await sha256(entry.secret)) === this.commitment,
      "Its secret is not the one that was committed to.",
    );
    return `${entry.secret} ${[...this.links.values()][1]}`;
  }
}
