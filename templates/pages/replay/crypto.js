// Hashes and signatures, from the browser's own cryptography.

/** @type {(text?: string) => Uint8Array<ArrayBuffer>} */
const utf8 = (text) => new TextEncoder().encode(text);

/** @type {(hex: string) => Uint8Array<ArrayBuffer>} */
export const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/**
 * @param {unknown} text
 * @param {number} digits
 * @returns {text is string}
 */
const isHex = (text, digits) =>
  typeof text === "string" && text.length === digits && /^[0-9a-f]*$/.test(text);

/**
 * @param {string | undefined} text
 * @returns {Promise<string>} In hex.
 */
export async function sha256(text) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(text)));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The form that is hashed and signed: RFC 8785, which is JavaScript's own JSON with the keys sorted.
 * @param {unknown} value
 * @returns {string}
 */
export function canonicalJson(value) {
  if (Array.isArray(value)) return `[${value.map(canonicalJson)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${canonicalJson(field)}`)}}`;
}

/**
 * @param {string | undefined} key
 * @param {string | undefined} signature
 * @param {string} text
 * @returns {Promise<"good" | "bad" | "unchecked">} Older browsers have no Ed25519.
 */
export async function checkSignature(key, signature, text) {
  if (!isHex(key, 64) || !isHex(signature, 128)) return "bad";
  try {
    const imported = await crypto.subtle.importKey("raw", bytesOf(key), "Ed25519", false, ["verify"]);
    return (await crypto.subtle.verify("Ed25519", imported, bytesOf(signature), utf8(text))) ? "good" : "bad";
  } catch (error) {
    return error instanceof Error && error.name === "NotSupportedError" ? "unchecked" : "bad";
  }
}
