import { $, announce, el, fill } from "../lib/dom.js";
import { diffView } from "./diff.js";

const MARKS = {
  untouched: ["muted", ""],
  saving: ["muted", "Saving…"],
  saved: ["text-good", "Saved ✓"],
  offline: ["text-warn", "Not saved yet"],
  refused: ["text-bad", "Not saved"],
  conflict: ["text-warn", "Not saved"],
};

let shown;

export function showSaveState(draft, state, detail) {
  if (state === shown && !detail) return;
  if (state === "saved" && shown === "offline") announce("Your code is saved.");
  shown = state;
  [$("#save-state").className, $("#save-state").textContent] = MARKS[state];
  const notices = {
    offline: () =>
      notice(
        "warn",
        "The server cannot be reached. Keep typing: your code is kept in this browser, and will be saved when the server is back.",
      ),
    refused: () => notice("bad", detail),
    conflict: () => conflict(draft, detail),
  };
  fill($("#save-notice"), notices[state]?.());
  $("#save-notice").hidden = !notices[state];
}

const notice = (tone, ...children) => el(`div.notice.stack.tight.${tone}`, { role: "alert" }, children);

function conflict(draft, rival) {
  const changes = el("div");
  const compare = async () => fill(changes, await diffView(draft.code, rival.code));
  const choice = (label, choose) =>
    el("button.button.small", { onclick: () => (choose(), $(".cm-content").focus()) }, label);
  return notice(
    "warn",
    el("p", el("strong", "A newer draft was saved from another tab or device."), " Which do you want to keep?"),
    el(
      "div.row",
      choice("Load the newer draft", () => draft.takeTheirs()),
      choice("Keep this one", () => draft.keepMine()),
    ),
    el("details.stack.tight", { ontoggle: compare }, el("summary", "Show what the newer draft changes"), changes),
  );
}
