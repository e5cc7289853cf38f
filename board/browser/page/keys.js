// One-key commands, for a teacher at the front of the room or with a clicker.

import {dialog, h} from "../dom.js";

const commands = (lab) => [
  {keys: ["PageDown", "ArrowRight"], face: "Page Down, →", word: "keyNext", presenting: true, touring: true, run: () => lab.turn(1)},
  {keys: ["PageUp", "ArrowLeft"], face: "Page Up, ←", word: "keyPrevious", presenting: true, touring: true, run: () => lab.turn(-1)},
  {keys: [" "], face: lab.words.space, word: "keyPlay", needsPlayer: true, run: () => lab.controls.player?.toggle()},
  {keys: ["r"], face: "R", word: "reset", run: () => lab.visit.reset()},
  // A clicker's "blank screen" button sends a full stop or a B.
  {keys: ["h", ".", "b"], face: "H", word: "keyVeil", run: () => lab.visit.toggleVeil()},
  {keys: ["q"], face: "Q", word: "keyAsk", run: () => lab.askNext()},
  {keys: ["p"], face: "P", word: "keyPresent", run: () => lab.present(!lab.visit.state.settings.present)},
  {keys: ["Escape"], face: "Esc", word: "keyLeave", presenting: true, run: () => lab.present(false)},
  {keys: ["?"], face: "?", word: "keys", run: () => listKeys(lab)},
];

export function listKeys(lab) {
  const row = ({face, word}) => h("tr", {}, h("th", {scope: "row"}, h("kbd", {}, face)), h("td", {}, lab.words[word]));
  dialog(lab, lab.words.keys, h("table.keys", {}, h("tbody", {}, commands(lab).map(row))));
}

export function listenForKeys(lab) {
  const listener = (event) => {
    const {target} = event;
    const {present, tour} = lab.visit.state.settings;
    if (!lab.outline || event.ctrlKey || event.metaKey || event.altKey) return;
    if (lab.root.querySelector("dialog[open]")) return;
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    const command = commands(lab).find(({keys}) => keys.includes(key));
    if (!command || (command.presenting ? !present && !(command.touring && tour) : !lab.parts.grid)) return;
    if (key.startsWith("Arrow") && (event.shiftKey || target.matches("input:not([type=checkbox]), select, textarea, [role=application], .scroller"))) return;
    // Letters find a column in a long menu, and Escape drops what is typed in a box.
    if (key.length === 1 && target.matches("input[type=text], textarea, .menu:not(.fixed) select")) return;
    if (key === "Escape" && target.matches("[data-box]")) return;
    // Space presses a focused button, unless a mouse left the focus there during a talk.
    const pressable = target.matches("button, summary, select, [type=checkbox], [type=radio], [type=file]");
    if (command.needsPlayer && (!lab.controls.player || (pressable && !(present && clicked === target)))) return;
    event.preventDefault();
    // A focused slider would take Page Down, and Streamlit takes R for a rerun.
    event.stopPropagation();
    command.run();
  };
  let clicked;
  addEventListener("pointerup", () => (clicked = document.activeElement));
  addEventListener("keydown", listener, {capture: true});
}
