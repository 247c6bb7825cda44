// The data that pbem embedded in this pad, and the map that is made from it.

/** @import { PadData } from "types/pad.js" */
import { Board } from "common/board.js";
import { embeddedText } from "common/page.js";

/** @type {PadData} */
export const data = JSON.parse(embeddedText("data"));
export const board = new Board(data.map);
export const grid = board.grid;
