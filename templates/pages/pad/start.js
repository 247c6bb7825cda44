// Starting a pad: its tables stand behind the desk, where the judge does at the table.

/** @import { Answer, Question } from "types/answers.js" */
/** @import { Stage } from "types/pad.js" */
import { present } from "common/lists.js";
import { byId } from "common/page.js";
import { board, data } from "pad/data.js";
import { showSheet } from "pad/sheet.js";
import { Desk } from "panels/desk.js";

const OVERVIEW_SCALE = 0.4; // Any smaller, and a hex is hard to tap.

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function startPad(stage) {
  /** @type {(question: Question) => Answer} */
  const answer = (question) => {
    const offer = stage.offer(question);
    return {
      ...{ title: "", subtitle: "", taps: {}, shades: {}, paths: [], focus: [], counters: [], faces: {} },
      ...{ phase: data.phase, end: null, now: null },
      ...offer,
      blocks: present(offer.blocks ?? []),
      tags: { ...data.marks, ...offer.tags },
      main: offer.main || null,
    };
  };
  const send = async () => {
    showSheet(desk, stage);
    return false;
  };
  /** @type {Desk} */
  const desk = new Desk(board, { answer, send });
  desk.colour = board.colours.get(data.side) ?? desk.colour;
  byId("show-sheet").onclick = send;
  await desk.open({ key: `pad ${data.game} ${data.side}`, mark: data.mark });
  board.reveal(stage.focus, OVERVIEW_SCALE);
}
