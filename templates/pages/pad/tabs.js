// Running the pad: it draws the open tab, and passes taps on the map to it.

/** @import { Stage, Tab } from "types/pad.js" */
import { put } from "common/elements.js";
import { buttonById, byId, makePanelTall } from "common/page.js";
import { toggle } from "common/widgets.js";
import { board, data } from "pad/data.js";
import { canUndo, undo } from "pad/plan.js";
import { onRedraw, redraw, redrawFromTop } from "pad/redraw.js";
import { listenToSheet, sheetTab, showSheet } from "pad/sheet-tab.js";

export const OVERVIEW_SCALE = 0.4; // Any smaller, and a hex is hard to tap.

/** @param {Stage} stage */
export function runPad(stage) {
  const tabs = [...stage.tabs, sheetTab];
  let current = tabs[0];

  /** @param {Tab} tab */
  function open(tab) {
    current = tab;
    redrawFromTop();
    board.reveal(tab.focus?.() ?? [], OVERVIEW_SCALE);
  }

  onRedraw(() => {
    const { panel, shades } = current.show();
    const scene = stage.scene(current);
    board.draw({ ...scene, shades, tags: [...Object.entries(data.marks), ...scene.tags] });
    put(
      "tabs",
      tabs.map((tab) => toggle(tab.name, tab === current, () => open(tab))),
    );
    put("panel", panel);
    byId("panel").hidden = current === sheetTab;
    byId("writing").hidden = current !== sheetTab;
    buttonById("undo").disabled = !canUndo();
    makePanelTall(current === sheetTab);
    showSheet(stage);
  });
  board.onTap = (hex) => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    current.tap(hex);
    redrawFromTop();
  };
  byId("undo").onclick = undo;
  listenToSheet(stage);
  redraw();
  board.reveal(stage.focus(), OVERVIEW_SCALE);
}
