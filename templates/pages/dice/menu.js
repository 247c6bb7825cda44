// A dice table's menu, and the sheets that it opens.

/** @import { Chair } from "dice/chair.js" */
import { html } from "common/elements.js";
import { aside, button } from "common/widgets.js";
import { NotPlayed } from "dice/chair.js";
import { EXACT, form, goButton, input, labelled } from "dice/forms.js";
import { agreed, closeSheet, openSheet, tell } from "panels/dialogs.js";

const TOO_LARGE = 1_000_000; // bytes; this much of a photo chosen by mistake is enough for the judge to refuse it

const EXAMPLES = [
  ["2d6+1 attack on Minsk", "The words after the dice say what they are for."],
  ["4d6kh3 leaders", "Keeps the highest three."],
  ["12d6>=5 broadside", "Counts the hits."],
  ["crt 3-1 +1 for Sedan", "Rolls on a column of the result table crt."],
  ["faces battle infantry, armor, flag", "Names a die. Then: 3 battle for the ridge"],
  ["draw 2 from cup", "Face up. The Cards button writes such lines for you."],
  ["add 36-81 to events", "Puts more cards in a deck."],
  ["remove 23 from events", "Takes a card out of play."],
];

/**
 * @param {Chair} chair
 * @param {() => void} played
 */
export function openMenu(chair, played) {
  const { game, sides, over } = chair.data;
  const help = EXAMPLES.map(([line, meaning]) => [html("code", {}, line), aside(meaning)]);
  openSheet(
    game,
    aside(`At this table: ${sides.join(", ")}`),
    html(
      "div",
      { class: "menu" },
      !over && button("What can I type?", () => openSheet("What you can type", help)),
      !over && button("Add a result table", () => openTableForm(chair, played)),
      button("Check the dice", () => openProof(chair)),
      button("Get a new link", () => renewLink(chair)),
    ),
  );
}

/**
 * @param {Chair} chair
 * @param {() => void} played
 */
function openTableForm(chair, played) {
  const [file, name] = [input({ type: "file", required: true }), input({ ...EXACT, placeholder: "crt" })];
  const send = async () => {
    const [chosen] = file.files ?? [];
    await chair.send("result-table", { name: name.value, file: chosen.name, data: await inBase64(chosen) });
    played();
  };
  const fields = [
    labelled("A CSV or TOML file", file),
    labelled("Its name in a roll, if not the file's", name),
    aside("Everyone sees the table, and it is signed as it is added. In a CSV file it looks like this:"),
    html("pre", {}, "1d6,1-1,2-1,3-1\n1,AE,AR,EX\n2-4,AR,EX,DR\n5-6,DR,DR,DE"),
  ];
  openSheet(
    "Add a result table",
    form(send, (refusal) => [fields, refusal, goButton("Add the table")]),
  );
}

/**
 * The judge is sent the very bytes, and works out their character set.
 * @param {File} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () =>
      reject(new NotPlayed("That file cannot be read. If it has changed, choose it again."));
    reader.readAsDataURL(file.slice(0, TOO_LARGE));
  });
}

/** @param {Chair} chair */
function openProof({ data: { game, dice, key, head, entries }, connection }) {
  openSheet(
    "Check the dice",
    dice.map((words) => html("p", {}, words)),
    html(
      "p",
      {},
      "The replay is this log in one file, which checks every signature and die in your browser. ",
      html("code", {}, "pbem verify"),
      " checks the transcript, with every total and card.",
    ),
    html("pre", {}, `key  ${key}\nhead ${head}\n(entry ${entries - 1})`),
    html(
      "div",
      { class: "menu" },
      button("Save the replay", () => connection.save("replay", `${game}.html`)),
      button("Save the transcript", () => connection.save("transcript", `${game}.jsonl`)),
    ),
  );
}

/** @param {Chair} chair */
async function renewLink(chair) {
  closeSheet();
  if (!(await agreed("Get a new link?", ["Every copy of the old one will stop working."], "Yes"))) return;
  history.replaceState(null, "", `#${await chair.renewLink()}`);
  await tell("You have a new link", "It is this page's address now. The old one no longer works.");
}
