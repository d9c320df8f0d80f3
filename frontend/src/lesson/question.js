import { $, $$, el, fill } from "../lib/dom.js";

/** An element that holds HTML which the server has rendered and sanitised. */
export const rendered = (spec, html) => Object.assign(el(spec), { innerHTML: html });

export const feedback = (tone, heading, html) =>
  el(`div.notice.${tone}`, el("strong", heading), html && rendered("div.prose", html));

export const failure = (error, ...more) => el("p.notice.warn.row.spread", error.message, more);

/** Marks a choice as tried. It stays focusable, so that the keyboard keeps its place. */
export function markChoice(button, isRight) {
  button.classList.add(isRight ? "good" : "bad");
  button.append(el("span.visually-hidden", isRight ? " (right)" : " (wrong)"));
  for (const closed of isRight ? button.parentElement.children : [button]) closed.ariaDisabled = "true";
}

/** Calls `choose` with the index of each open choice that is pressed, one at a time. */
export function onChoice(choices, choose) {
  let busy = false;
  choices.forEach((button, index) =>
    button.addEventListener("click", async ({ detail: clicks }) => {
      if (busy || button.ariaDisabled || clicks > 1) return; // half of a double click can land on a new question
      busy = true;
      await choose(index);
      busy = false;
    }),
  );
}

export function enableQuestion(root, progress) {
  const id = root.dataset.task;
  const choices = $$(".choice", root);

  function show(choice, correct, html) {
    markChoice(choices[choice], correct);
    fill($(".feedback", root), feedback(correct ? "good" : "bad", correct ? "Right." : "Not quite.", html));
  }

  const answer = progress.state.answers[id];
  if (progress.isDone(id)) show(answer.choice, true, answer.explanation_html);
  onChoice(choices, (choice) =>
    progress.send("POST", `/questions/${id}/answers`, { choice }).then(
      ({ correct, feedback_html }) => show(choice, correct, feedback_html),
      (error) => fill($(".feedback", root), failure(error)),
    ),
  );
}
