// Draws what judging found.
import { el, icon, withCode } from "../lib/dom.js";

const VERDICTS = {
  accepted: "Accepted",
  wrong_answer: "Wrong answer",
  runtime_error: "Runtime error",
  syntax_error: "Syntax error",
  time_limit: "Time limit exceeded",
  memory_limit: "Memory limit exceeded",
  output_limit: "Output limit exceeded",
  judge_error: "Could not be judged",
};

export const nameOf = (verdict) => VERDICTS[verdict] ?? "Waiting to be judged";
export const toneOf = (verdict) =>
  verdict === "accepted" ? "good" : !verdict || verdict === "judge_error" ? "warn" : "bad";
export const markOf = (verdict) =>
  icon({ good: "check-circle", warn: "alert-triangle", bad: "x-circle" }[toneOf(verdict)]);

const row = (label, text, tone) =>
  text != null && text !== "" && [el("dt", label), el("dd", el(tone ? `pre.${tone}` : "pre", text))];

export function caseView({ input, expected, got, output, traceback, message, verdict }) {
  return [
    message && el(verdict && verdict !== "accepted" ? "p.small.text-bad" : "p.small.muted", withCode(message)),
    el(
      "dl.values",
      row("Input", input),
      row("Expected", expected),
      row("Got", got, verdict && toneOf(verdict)),
      row("Printed", output),
      row("Error", traceback, "bad"),
    ),
  ];
}

function counterexampleView(counterexample, onTry) {
  const { input, expected, got, message } = counterexample;
  return el(
    "section.counterexample.stack.tight",
    el(
      "div.row.spread",
      el("h3", "A small input on which your code is wrong"),
      el("button.button.small", { onclick: () => onTry(input) }, "Use as custom input", icon("arrow-right")),
    ),
    el("dl.values", row("Input", input), row("Expected", expected), row("Got", got, "bad")),
    el("p.small.muted", withCode(message)),
  );
}

function caseMarks(cases) {
  const mark = ({ name, verdict }) =>
    el(verdict ? `span.${toneOf(verdict)}` : "span", { title: `${name}: ${verdict ? nameOf(verdict) : "not run"}` });
  return el("div.case-marks", { "aria-hidden": true }, cases.map(mark));
}

/** The mistake's sentence is Markdown that the server has rendered and sanitised. */
function mistakeView(html) {
  return el("p.notice.warn.mistake", el("strong", "Likely mistake: "), Object.assign(el("span"), { innerHTML: html }));
}

const nextLink = ({ url, title }) => el("a.button.small", { href: url, title }, "Next problem", icon("arrow-right"));
const award = (text) => el("span.badge.award.warn", icon("star"), text);

/** `kind` is "submit", "run" or "custom". */
export function reportView(report, kind, { onTry, onLine, next }) {
  const { verdict, passed, total } = report;
  const isAccepted = verdict === "accepted";
  const compared = report.cases[0]?.verdict;
  const headings = {
    submit: "Accepted",
    run: "Examples passed",
    custom: compared ? "Matches the solution" : "Finished",
  };
  const line = report.line ?? (report.bonus_note && report.numpy_line);
  const repeated = kind !== "submit" && report.cases.some(({ message }) => message && report.message.includes(message));
  return [
    el(
      "div.row",
      el(`h2.verdict.${toneOf(verdict)}`, markOf(verdict), isAccepted ? headings[kind] : nameOf(verdict)),
      kind !== "custom" &&
        total > 0 &&
        el("span.muted", `${passed} of ${total} ${kind === "run" ? "examples" : "cases"} passed`),
      kind === "custom" && el("span.muted", "on your input"),
      report.points_awarded > 0 && award(`+${report.points_awarded} points`),
      report.bonus_awarded > 0 && award(`+${report.bonus_awarded} bonus for plain Python`),
      line > 0 && el("button.button.small.push", { onclick: () => onLine(line) }, `Go to line ${line}`),
    ),
    kind === "submit" &&
      report.cases.length > 0 &&
      el("div.row", caseMarks(report.cases), isAccepted && next && nextLink(next)),
    !isAccepted && !repeated && el("p", withCode(report.message)),
    isAccepted && kind === "run" && el("p.muted", "Submit to face the hidden cases too."),
    report.bonus_note && el("p.notice", withCode(report.bonus_note)),
    report.mistake_html && mistakeView(report.mistake_html),
    report.counterexample && counterexampleView(report.counterexample, onTry),
  ];
}
