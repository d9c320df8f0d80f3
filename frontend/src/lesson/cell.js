import { $, el, fill, withCode } from "../lib/dom.js";
import { failure } from "./question.js";

export async function enableCell(root, progress) {
  const id = root.dataset.cell;
  const original = $(".cell-code", root).textContent;
  const [button, shown] = [$(".run", root), $(".cell-result", root)];
  const { createEditor } = await import("../lib/editor.js"); // the largest part of the page, so it comes last
  button.disabled = false;
  const editor = createEditor(fill($(".cell-code", root)), {
    code: new Map(Object.entries(progress.state.code)).get(id) ?? original,
    label: "Python code",
    keys: { "Mod-Enter": run },
  });

  function show({ verdict, output, message, traceback, line }) {
    editor.markLine(line);
    fill(
      shown,
      output && el("pre", { tabindex: 0 }, output),
      verdict === "accepted"
        ? !output && el("p.help", "It ran, and printed nothing.")
        : el("div.notice.bad.stack.tight", el("p", withCode(message)), traceback && el("pre", traceback)),
    );
  }

  async function run() {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    fill(shown, el("p.help", "Running…"));
    await progress.send("POST", `/cells/${id}/runs`, { code: editor.code }).then(
      ({ result }) => show(result),
      (error) => fill(shown, failure(error)),
    );
    button.ariaDisabled = null;
  }

  function reset() {
    const before = editor.code;
    if (before === original) return fill(shown);
    editor.code = original;
    const onclick = () => ((editor.code = before), fill(shown), editor.view.focus());
    fill(shown, el("p.help.row", "The lesson’s code is back.", el("button.button.small", { onclick }, "Undo")));
  }

  button.addEventListener("click", run);
  $(".reset", root).addEventListener("click", reset);
}
