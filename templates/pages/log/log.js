// A dice table's log, newest first, for its page and its replay. Only a screenful or two is drawn at a time.

/** @import { Child } from "common/elements.js" */
/** @import { Row } from "types/dice.js" */
import { html, put } from "common/elements.js";
import { byId, inputById } from "common/page.js";
import { rowContents } from "log/row.js";
import { search } from "log/search.js";

const AT_A_TIME = 100;

export class Log {
  /** @type {Row[]} */
  rows = []; // the oldest first
  wanted = AT_A_TIME;
  /** @type {WeakMap<Row, Element>} */
  drawn = new WeakMap();

  /** @param {(row: Row) => Child} [more] What else to put in each row. */
  constructor(more) {
    this.more = more;
    inputById("search").oninput = () => this.find(inputById("search").value);
    byId("older").onclick = () => {
      this.wanted += AT_A_TIME;
      this.show();
    };
  }

  /** @param {Row[]} rows */
  add(rows) {
    const news = new Set(this.rows.length ? rows : []);
    this.rows = this.rows.concat(rows);
    // What the reader has scrolled down to stays in the list.
    if (byId("log").scrollTop) this.wanted += news.size;
    for (const row of news) this.element(row).classList.add("new");
    this.show();
  }

  /** @param {string} words */
  find(words) {
    inputById("search").value = words;
    this.wanted = AT_A_TIME;
    this.show();
    byId("log").scrollTop = 0;
  }

  /** Draws every row afresh, for when `more` has changed its mind. */
  redraw() {
    this.drawn = new WeakMap();
    this.show();
  }

  show() {
    const typed = inputById("search").value.trim();
    const found = search(this.rows, typed);
    const shown = found.slice(-this.wanted).map((row) => this.element(row));
    const [list, kept] = [byId("rows"), new Set(shown)];
    // Rows that stay are not touched, so that the list does not jump and selected text stays selected.
    for (const old of [...list.children]) if (!kept.has(old)) old.remove();
    for (const [n, element] of shown.entries())
      if (!element.isConnected) list.insertBefore(element, shown[n - 1] ?? null);
    put("found", typed && `${found.length || "None"} of ${this.rows.length} found.`);
    byId("older").hidden = found.length <= this.wanted;
  }

  /**
   * @param {Row} row
   * @returns {Element}
   */
  element(row) {
    const made =
      this.drawn.get(row) ?? html("li", { "data-verb": row.verb }, rowContents(row), this.more?.(row));
    this.drawn.set(row, made);
    return made;
  }
}
