// Run and Submit, and the panel under the editor that shows what came of them.
import { api } from "../lib/api.js";
import { $, $$, announce, el, failure, fill } from "../lib/dom.js";
import { selectTab } from "../lib/tabs.js";
import { caseView, markOf, nameOf, reportView, toneOf } from "./results.js";

const SLOW_MS = 200;

export function createConsole({ problem, editor, onSubmitted }) {
  const result = $("#result");
  const input = $("#custom-input");
  let isBusy = false;
  let unanswered; // { code, key }: a submission that may have arrived although its verdict did not

  function showExamples(cases = []) {
    problem.examples.forEach((example, index) => {
      const judged = cases[index]?.verdict ? cases[index] : undefined;
      const { verdict } = judged ?? {};
      fill($(`#example-${index}`), caseView(judged ?? example));
      fill(
        $(`#example-${index}-tab`),
        verdict && el(`span.text-${toneOf(verdict)}`, markOf(verdict)),
        `Example ${index + 1}`,
        verdict && el("span.visually-hidden", `: ${nameOf(verdict)}`),
      );
    });
    const failed = cases.findIndex(({ verdict, hidden }) => !hidden && verdict && verdict !== "accepted");
    if (failed >= 0) selectTab($(`#example-${failed}-tab`));
  }

  function tryInput(text) {
    input.value = text;
    fill($("#custom-result"));
    selectTab($("#custom-tab"));
    input.focus();
  }

  function show(report, kind) {
    fill(result, reportView(report, kind, { onTry: tryInput, onLine: editor.goToLine, next: problem.next }));
    fill($("#custom-result"));
    if (kind === "custom")
      fill(
        $("#custom-result"),
        report.cases.map((each) => caseView({ ...each, input: null })),
      );
    else showExamples(report.cases);
    editor.markLine(report.line);
    const spoken = $$(".verdict, .verdict ~ span, #result > p", result).map((part) => part.textContent);
    announce([...spoken, kind !== "submit" && report.message].filter(Boolean).join(". "));
  }

  async function judge(kind, send) {
    if (isBusy) return;
    $(".actions").ariaBusy = isBusy = true;
    const slow = setTimeout(() => fill(result, el("p.muted", kind === "submit" ? "Judging…" : "Running…")), SLOW_MS);
    try {
      show(await send(editor.code), kind);
    } catch (error) {
      fill(result, failure(error));
    } finally {
      clearTimeout(slow);
      $(".actions").ariaBusy = isBusy = false;
      result.scrollIntoView({ block: "nearest" });
    }
  }

  function run() {
    const isCustom = !$("#custom").hidden;
    return judge(isCustom ? "custom" : "run", (code) =>
      api("POST", `/problems/${problem.slug}/runs`, isCustom ? { code, input: input.value } : { code }),
    );
  }

  function submit() {
    return judge("submit", async (code) => {
      if (unanswered?.code !== code) unanswered = { code, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
      const headers = { "Idempotency-Key": unanswered.key };
      let submission = await api("POST", `/problems/${problem.slug}/submissions`, { code }, { headers });
      while (submission.status !== "done") submission = await api("GET", `/submissions/${submission.id}?wait=10`);
      unanswered = undefined;
      onSubmitted(submission);
      return submission;
    });
  }

  showExamples();
  $("#run").addEventListener("click", run);
  $("#submit").addEventListener("click", submit);
  return { run, submit };
}
