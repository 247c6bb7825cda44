// The Hint button. The computer thinks in another process, so the page asks until the hint is ready.

/** @import { Table } from "table/table.js" */
import { put } from "common/elements.js";
import { byId } from "common/page.js";
import { tell } from "panels/dialogs.js";
import { pause, Refused } from "table/connection.js";
import { skipPlayback } from "table/playback.js";

const LOOK_MS = 250;
const LEAST_SCALE = 0.33; // a hint is for looking at, not for tapping

/**
 * The player can go on meanwhile. A hint that comes after the orders or the position have changed is dropped.
 * @param {Table} table
 * @returns {Promise<void>}
 */
export async function showHint(table) {
  if (byId("hint").ariaBusy === "true") return;
  showThinking(true);
  try {
    skipPlayback();
    await table.desk.queue;
    await fetchHint(table);
  } catch (error) {
    if (!(error instanceof Refused && [409, 422].includes(error.status))) throw error;
    await tell("No hint", error.message);
  } finally {
    showThinking(false);
  }
}

/**
 * @param {Table} table
 * @returns {Promise<void>}
 */
async function fetchHint({ seat, desk }) {
  const [{ head }, { lines }] = [seat.data, desk];
  const wanted = () => head === seat.data.head && `${lines}` === `${desk.lines}`;
  while (wanted()) {
    const { hint } = await seat.connection.json("hint", { head, lines });
    if (hint)
      return desk.work(async () => {
        if (!wanted()) return;
        await desk.take({ label: "Hint", pick: ["hint", ...hint] });
        desk.board.reveal(desk.answer?.focus ?? [], LEAST_SCALE);
      });
    await pause(LOOK_MS);
  }
}

/** @param {boolean} thinking */
function showThinking(thinking) {
  byId("hint").ariaBusy = `${thinking}`;
  put("hint", thinking ? "Thinking\u2026" : "Hint");
}
