// The finished sheet, which the player can type in, and then copy or open as a reply.

/** @import { Desk } from "panels/desk.js" */
/** @import { Stage } from "types/pad.js" */
import { html, put } from "common/elements.js";
import { present } from "common/lists.js";
import { byId, find, inputById } from "common/page.js";
import { warning } from "common/widgets.js";
import { data } from "pad/data.js";
import { isAside, isStop } from "pad/lines.js";
import { openSheet } from "panels/dialogs.js";

const LONG_LINK = 1900; // Some mail programs cut a longer `mailto:` short.
const LONG_LINE = 40; // The judge may take the order below a longer message for the rest of it.
const ASIDES = ["salt", "say"];
const HEADER = `orders ${data.subject}`;

/** @type {(lines: string[]) => boolean} */
const isEmpty = (lines) => lines.every((line) => isAside(line) || isStop(line));

/** @type {(text: string) => string} */
const oneLine = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** @type {(line: string) => string} */
const stopped = (line) => (line.length > LONG_LINE && /^(say|salt) .*[^.!?]$/.test(line) ? `${line}.` : line);

/**
 * An empty turn's `pass` is never in the draft, so it cannot outlast the first order.
 * @param {string[]} lines
 * @returns {string}
 */
function sheetText(lines) {
  const empty = isEmpty(lines);
  const body = empty ? [...lines.filter(isAside), !lines.includes("pause") && "pass"] : lines;
  const all = [inputById("check").checked && "check", HEADER, ...body, !body.includes("end") && "end"];
  return `${present(all).map(stopped).join("\n")}\n`;
}

/**
 * @param {string} text
 * @returns {string}
 */
function replyLink(text) {
  const to = encodeURIComponent(data.judge).replace("%40", "@");
  const subject = encodeURIComponent(`Re: ${data.subject}`);
  const body = encodeURIComponent(text.toWellFormed?.() ?? text).replaceAll("%0A", "%0D%0A");
  return `mailto:${to}?subject=${subject}&body=${body}`;
}

/**
 * @param {string[]} lines
 * @param {Stage} stage
 */
function review(lines, stage) {
  const { unread, warnings, doubts } = stage.review(lines);
  const link = replyLink(sheetText(lines));
  const paused = lines.includes("pause");
  /** @type {(id: string, lead: string, items: string[]) => Element | false} */
  const list = (id, lead, items) =>
    items.length > 0 &&
    html(
      "div",
      { id, class: "warning" },
      lead,
      items.map((item) => html("pre", {}, item)),
    );
  const unknown = [
    list(
      "unread",
      "The pad cannot follow these lines, so the map and the odds may be wrong:",
      unread.map((n) => lines[n]),
    ),
    list("unknown", "The pad does not know these optional rules:", data.unknown),
    list("doubts", "Earlier dice may change these orders, or call them off:", doubts),
  ];
  put(
    "warnings",
    [
      ...warnings,
      isEmpty(lines) && (paused ? "There are no orders to play." : "With no orders, this sheet passes."),
      link.length > LONG_LINK &&
        'This sheet is long for a link. See that your reply ends with "end", or copy it.',
    ].map(warning),
    unknown,
  );
  find("#reply", HTMLAnchorElement).href = link;
  put("unsure", unknown.some(Boolean) && "The pad cannot be sure of this sheet. ");
  put("copy", "Copy");
  inputById("pause").checked = paused;
}

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    put("by-hand", text);
    getSelection()?.selectAllChildren(byId("by-hand"));
    if (!document.execCommand("copy")) return byId("by-hand").scrollIntoView();
    put("by-hand");
  }
  put("copy", "Copied");
}

/**
 * The first and last lines stand outside the box, so that nothing is typed above or below them by mistake.
 * @param {Desk} desk
 * @param {Stage} stage
 */
export function showSheet(desk, stage) {
  openSheet("Your sheet", find("#sheet-form", HTMLTemplateElement).content.cloneNode(true));
  const box = find("#sheet", HTMLTextAreaElement);
  const undoable = desk.draft.past.length;
  /** @param {unknown} [typedIn] The field that has the caret, which is left alone. */
  const show = (typedIn) => {
    const { lines } = desk;
    if (typedIn !== box) box.value = lines.map((line) => `${line}\n`).join("");
    box.rows = Math.max(3, box.value.split("\n").length);
    for (const word of ASIDES.filter((word) => typedIn !== byId(word))) {
      inputById(word).value = lines.find((line) => line.startsWith(`${word} `))?.slice(word.length + 1) ?? "";
    }
    review(lines, stage);
  };
  /** @type {(field: HTMLElement, edit: (lines: string[]) => string[]) => void} */
  const listen = (field, edit) => {
    field.addEventListener(field instanceof HTMLButtonElement ? "click" : "input", () => {
      const lines = edit(desk.lines);
      desk.rewrite(lines);
      desk.draft.past.length = Math.min(desk.draft.past.length, undoable + 1); // one Undo takes back all typing
      show(field);
    });
  };
  // A pasted first line is left out, as the reply code in it must not be stored.
  listen(box, () =>
    present(box.value.split("\n").map(oneLine))
      .filter((line) => !/^orders /i.test(line))
      .map((line) => (isStop(line) ? line.toLowerCase() : line)),
  );
  for (const word of ASIDES) {
    listen(byId(word), (lines) => {
      const [at, text] = [
        lines.findIndex((line) => line.startsWith(`${word} `)),
        oneLine(inputById(word).value),
      ];
      return lines.toSpliced(Math.max(at, 0), at < 0 ? 0 : 1, ...present([text && `${word} ${text}`]));
    });
  }
  listen(byId("pause"), (lines) =>
    inputById("pause").checked
      ? [...lines.filter((line) => line !== "end"), "pause"]
      : lines.filter((line) => line !== "pause"),
  );
  listen(byId("restart"), () => []);
  byId("check").oninput = () => show();
  byId("copy").onclick = () => copy(sheetText(desk.lines));
  byId("pausing").hidden = data.phase === "setup";
  byId("salting").hidden = !data.salt;
  put("first-line", HEADER);
  show();
}
