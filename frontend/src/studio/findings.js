import { el, withCode } from "../lib/dom.js";

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function tally(diagnostics) {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  return `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}.`;
}

/** One diagnostic. Its mend may end in a case to paste, on a line of its own. */
export function finding({ severity, line, message, mend }, { goToLine, addCase }) {
  const [advice, yaml] = (mend ?? "").split("\n  ");
  const isError = severity === "error";
  return el(
    `div.finding.stack.tight.notice.${isError ? "bad" : "warn"}`,
    el("p", el("strong", isError ? "Error: " : "Warning: "), withCode(message), " ", withCode(advice)),
    yaml && el("pre", yaml),
    el(
      "div.row",
      line && el("button.button.small", { type: "button", onclick: () => goToLine(line) }, `Line ${line}`),
      advice.startsWith("Add this to") &&
        el("button.button.small", { type: "button", onclick: (event) => add(event.target) }, "Add this case"),
    ),
  );

  function add(button) {
    button.disabled = true;
    button.textContent = addCase(yaml) ? "Added" : "Paste it into your list";
  }
}

/** Where a case goes in a file's text, as an edit. Null if `tests` is written in brackets. */
export function caseInsertion(text, yaml) {
  if (!/^tests *:/m.test(text)) return { from: text.length, insert: `\ntests:\n  ${yaml}\n` };
  const head = /^tests *: *(?:#.*)?$(?=(?:\n *(?:#.*)?)*\n( *)- |(?:\n *(?:#.*)?)*(?:\n\w|$(?!\n)))/m.exec(text);
  return head && { from: head.index + head[0].length, insert: `\n${head[1] ?? "  "}${yaml}` };
}
