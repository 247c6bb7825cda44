// Checking a transcript's signatures, order, links and dice, as docs/reference/transcript-format.md has them.

const KINDS = {
  referee: ["game", "sheet", "message", "act", "undo", "moderation", "anchor", "opening"],
  beacon: ["game", "sheet", "message", "act", "undo", "moderation", "anchor", "opening", "notice"],
  peers: ["game", "join", "start", "orders", "sheet", "message"],
};
const utf8 = (text) => new TextEncoder().encode(text);
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const isHex = (text, digits) => typeof text === "string" && text.length === digits && /^[0-9a-f]*$/.test(text);

async function digest(text) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(text)));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// RFC 8785, which is JavaScript's own JSON with the keys sorted.
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

async function* diceBytes(seed) {
  for (let block = 0; ; block++) yield* bytesOf(await digest(`${seed} ${block}`));
}

async function rollDie(stream, sides) {
  let span = 256;
  while (span < sides) span *= 256;
  for (;;) {
    let value = 0;
    for (let read = 1; read < span; read *= 256) value = value * 256 + (await stream.next()).value;
    if (value < span - (span % sides)) return (value % sides) + 1;
  }
}

class Fault extends Error {}

function insist(holds, reason) {
  if (!holds) throw new Fault(reason);
}

class Audit {
  hashes = []; // of the entries that have passed
  keys = new Map(); // by side; a referee's is under null
  links = new Map(); // likewise
  salts = new Map();
  signatures = true; // whether this browser can check them
  strange = null; // the first entry of a kind unknown here; no dice are checked from there on
  failure = null;
  dice = 0;

  async run(entries) {
    this.source = entries[0]?.dice;
    try {
      for (const entry of entries) await this.admit(entry);
    } catch (error) {
      this.failure = { seq: this.hashes.length, reason: error instanceof Fault ? error.message : "It is misshapen." };
    }
    return this;
  }

  async admit({ sig, ...entry }) {
    const [seq, body] = [this.hashes.length, canonical(entry)];
    insist(entry.seq === seq, "An entry was dropped, repeated or moved.");
    insist((entry.kind === "game") === (seq === 0), "The first entry, and no other, must begin the game.");
    const author = this.author(entry);
    insist(await this.signed(this.keys.get(author), sig, body), "Its signature is false: it was changed after signing.");
    insist(entry.prev === (this.hashes.at(-1) ?? null), "It does not follow the entry before: they are from different histories.");
    if (!KINDS[this.source]?.includes(entry.kind) || (!seq && entry.format !== 1)) this.strange ??= seq;
    if (this.strange === null) await this.roll(entry, await this.seed(entry, author));
    this.hashes.push(await digest(body));
  }

  author({ kind, side, key, seq }) {
    const peers = this.source === "peers";
    insist(!peers || (kind === "join") === (seq === 1), "The second entry, and no other, must be a player's joining.");
    if (!seq || (peers && kind === "join")) {
      insist(!this.keys.has(side), "The two players must differ.");
      this.keys.set(peers ? side : null, key);
    }
    if (!peers) return null;
    const sides = [...this.keys.keys()];
    return kind === "start" ? sides[0] : kind === "sheet" ? sides.find((other) => other !== side) : side;
  }

  async signed(key, sig, body) {
    if (!isHex(key, 64) || !isHex(sig, 128)) return false;
    try {
      const imported = await crypto.subtle.importKey("raw", bytesOf(key), "Ed25519", false, ["verify"]);
      return await crypto.subtle.verify("Ed25519", imported, bytesOf(sig), utf8(body));
    } catch (error) {
      if (error.name !== "NotSupportedError") return false;
      this.signatures = false;
      return true;
    }
  }

  // Follows the chain of links, and returns the seed if the entry has one.
  async seed(entry, author) {
    if (["game", "join", "anchor"].includes(entry.kind)) this.links.set(author, entry.anchor);
    if (entry.kind === "sheet" || entry.kind === "orders") {
      insist((await digest(entry.link)) === this.links.get(author), "Its link is not the next: these are not the committed dice.");
      this.links.set(author, entry.link);
    }
    if (this.source === "peers") return this.peerSeed(entry);
    if (entry.kind !== "sheet") return entry.kind === "game" ? entry.anchor : null;
    insist(entry.salt === null || !this.salts.has(entry.side), "It has a salt, but it is not its side's first sheet.");
    insist(!!entry.beacon === (this.source === "beacon"), "It must have a beacon's signature if the game has a beacon, and only then.");
    if (!this.salts.has(entry.side)) this.salts.set(entry.side, entry.salt === null ? null : await digest(entry.salt));
    return present([entry.link, ...this.salts.values(), entry.beacon]).join(" ");
  }

  async peerSeed(entry) {
    const sent = this.sent;
    this.sent = entry.kind === "orders" ? entry : null;
    this.commitment ??= entry.commitment;
    insist((entry.kind === "sheet") === !!sent, "Each sheet must be answered, once, before anything else.");
    if (sent) {
      insist(entry.side === sent.side && entry.orders === sent.orders, "It does not play the orders that were signed.");
      return `${sent.link} ${entry.link}`;
    }
    if (entry.kind !== "start") return null;
    insist((await digest(entry.secret)) === this.commitment, "Its secret is not the one that was committed to.");
    return `${entry.secret} ${[...this.links.values()][1]}`;
  }

  async roll({ rolls = [], faces = [], events = [] }, seed) {
    insist(seed !== null || !rolls.length, "It has dice, and no link to roll them from.");
    const stream = diceBytes(seed);
    for (const [n, roll] of rolls.entries()) {
      const sides = faces.length ? faces[n] : 6;
      insist(Number.isInteger(sides) && sides > 0 && sides <= 2 ** 48, "It has a die that cannot be rolled.");
      const actual = await rollDie(stream, sides);
      insist(roll === actual, `Its dice are false: die ${n + 1} is ${roll}, but the seed gives ${actual}.`);
    }
    for (const [number, face] of diceIn(events)) {
      insist(rolls[number - 1] === face, `Its ruling uses a ${face} for die ${number}, which is not what was rolled.`);
    }
    this.dice += rolls.length;
  }
}

// The dice that some events show, as [number, face]. A carrier and its riders show the same one.
function diceIn(events) {
  const rolls = events.map((event) => event.roll).filter((roll) => roll?.number > 0);
  const dice = rolls.flatMap(({ number, dice }) => dice.map((face, n) => [number + n, face]));
  return [...grouped(dice, String).values()].map(([first]) => first);
}
