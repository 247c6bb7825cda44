// Asking the server of `pbem play`. pbem/web/lobby.py and menu.py make these shapes.

/** @typedef {{id: string, title: string, summary: string, sides: string[]}} Version */

/** @typedef {{title: string, heading: string, versions: Version[]}} Family */

/**
 * @typedef {object} Listed
 * @property {string} name
 * @property {string} scenario Its id.
 * @property {number} turn
 * @property {string | null} result
 * @property {string[]} awaiting
 * @property {string[]} sides Those that people play.
 * @property {string} link
 */

/**
 * Throws an error whose message is fit to show.
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
async function ask(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`lobby/${path}`, body && post).catch(() => {
    throw new Error("The server does not answer. Is pbem play still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {() => Promise<Family[]>} */
export const fetchFamilies = () => ask("scenarios");

/** @type {(scenario: string) => Promise<[string, string][]>} */
export const fetchOptions = (scenario) => ask(`scenarios/${scenario}/options`);

/** @type {() => Promise<Listed[]>} */
export const fetchGames = () => ask("games");

/** @type {(scenario: string, side: string | null, options: string[]) => Promise<Listed>} */
export const startGame = (scenario, side, options) => ask("games", { scenario, side, options });
