// The switch that shades where the enemy can reach and fire in its next turn.

/** @import { Table } from "table/table.js" */
/** @import { Answer } from "types/answers.js" */
import { byId } from "common/page.js";

export class Dangers {
  on = false;
  shownFor = ""; // the position and the draft

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    byId("dangers").onclick = () => {
      this.on = !this.on;
      byId("dangers").setAttribute("aria-pressed", `${this.on}`);
      byId("key").hidden = !this.on;
      this.show();
    };
  }

  /** @returns {Promise<void>} */
  async show() {
    const { board, desk, seat } = this.table;
    const question = { ...desk.draft.now, pick: ["danger"], head: seat.data.head };
    const wanted = this.on ? JSON.stringify([question, seat.data.side]) : "";
    if (wanted === this.shownFor) return;
    this.shownFor = wanted;
    // If the head is stale, the table will catch up and ask again.
    /** @type {Answer | null} */
    const answer = wanted ? await seat.connection.json("choices", question).catch(() => null) : null;
    if (wanted !== this.shownFor) return;
    board.shade("danger", Object.entries(answer?.shades ?? {}));
    board.tag("threats", Object.entries(answer?.tags ?? {}));
  }
}
