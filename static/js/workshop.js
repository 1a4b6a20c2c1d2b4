// The workshop's page. A step is a square to paint, or the name of the next brush.
import { takeOver } from "./controls.js";
import "./copy.js";
import { cells, markOutdated, paintedAddress, readKinds, showKinds, showPainted } from "./painting.js";

const editor = document.getElementById("board-editor");

function read(page) {
  const { address, brush } = page.getElementById("board-editor")?.dataset ?? {};
  return address ? { address, brush, kinds: readKinds(page) } : null;
}

function paint({ base, steps }) {
  const { effects, reach, names } = JSON.parse(editor.dataset.brushes);
  const kinds = { ...base.kinds };
  let { brush } = base;
  for (const step of steps) {
    if (step in effects) brush = step;
    else if (brush !== "press") kinds[step] = effects[brush][kinds[step]];
    else if (["lit", "dark"].includes(kinds[step])) {
      for (const end of reach[step].split(" ")) kinds[end] = effects.press[kinds[end]];
    }
  }
  showKinds(kinds, (kind) => names[kind]);
  markOutdated(true);
  for (const tab of editor.querySelectorAll(".tabs a")) {
    if (tab.dataset.step === brush) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
}

takeOver({ cells, read, address: paintedAddress, paint, show: showPainted });

// Back brings up an earlier board, and would leave in the fields what was typed for a later one.
addEventListener("popstate", ({ state }) => state && editor.querySelector(".settings").reset());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) form.reset();
});
