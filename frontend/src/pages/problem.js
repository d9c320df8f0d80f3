import { $, $$, el, fill, pageData, showPoints } from "../lib/dom.js";
import { createEditor } from "../lib/editor.js";
import { createConsole } from "../problem/console.js";
import { Draft } from "../problem/draft.js";
import { enableHints, enableSolutions } from "../problem/help.js";
import { enableHistory } from "../problem/history.js";
import { enableSplitter } from "../problem/panes.js";
import { showSaveState } from "../problem/save-state.js";

const problem = pageData();
const { slug } = problem;
let { points } = problem;

const draft = new Draft({
  slug,
  account: document.body.dataset.account,
  held: problem.draft,
  onState: (state, detail) => showSaveState(draft, state, detail),
  onReplace: (code) => replaceCode(code, "Loaded your newer draft from another tab or device."),
});

const editor = createEditor($("#editor"), {
  code: draft.code,
  label: "Your code",
  keys: { "Mod-Enter": () => {} }, // handled below, for the whole page; by default it adds a line
  onChange(code) {
    $("#undo-notice").hidden = true;
    draft.edit(code);
  },
});

function replaceCode(code, notice) {
  const before = editor.code;
  if (code === before) return;
  editor.code = code;
  refreshHistory();
  const undo = () => {
    editor.code = before;
    editor.view.focus();
  };
  const button = el("button.button.small", { onclick: undo }, "Undo");
  fill($("#undo-notice"), el("div.notice.row.spread", { role: "status" }, notice, button)).hidden = false;
  button.scrollIntoView({ block: "nearest" });
}

const refreshSolutions = enableSolutions(slug);
const refreshHistory = enableHistory({
  slug,
  editor,
  onRestore(code) {
    replaceCode(code, "Restored that submission.");
    editor.view.focus();
  },
});

const { run, submit } = createConsole({
  problem,
  editor,
  onSubmitted({ verdict, points_awarded, bonus_awarded }) {
    document.dispatchEvent(new Event("submitted")); // a course's banner counts attempts
    draft.save();
    refreshHistory();
    if (verdict !== "accepted") return;
    $("#solved").hidden = false;
    $("#guest-note")?.removeAttribute("hidden");
    showPoints((points += points_awarded + bonus_awarded));
    refreshSolutions();
  },
});

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const action = { Enter: event.shiftKey ? submit : run, s: () => draft.save() }[event.key];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});

$("#reset").addEventListener("click", () => replaceCode(problem.starter, "Reset to the starter code."));
if (/Mac|iP/.test(navigator.platform)) $$("kbd.mod").forEach((key) => (key.textContent = "⌘"));
$$(".splitter").forEach(enableSplitter);
enableHints(slug);
draft.start();
