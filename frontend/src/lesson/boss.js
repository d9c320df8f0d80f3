import { $, el, fill, icon } from "../lib/dom.js";
import { failure, feedback, markChoice, onChoice, rendered } from "./question.js";

const CONFLICT = 409;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function enableBoss(root, progress) {
  const id = root.dataset.task;
  const arena = $(".arena", root);
  const says = el("div.feedback", { role: "status" });
  const fight = () => progress.state.fights[id];
  const action = (label, onclick, kind = ".primary") => el(`button.button${kind}`, { type: "button", onclick }, label);
  const advance = () => (draw(), arena.focus());

  function drawScore() {
    const { state, hearts, full_hearts, answered, questions } = fight();
    root.dataset.state = state;
    $("progress", root).value = questions - answered;
    $(".round", root).textContent = `${answered} of ${questions} answered`;
    $(".hearts", root).ariaLabel = `${hearts} of ${counted(full_hearts, "heart")} left`;
    fill(
      $(".hearts", root),
      Array.from({ length: full_hearts }, (_, index) => el(`span.heart${index < hearts ? "" : ".lost"}`)),
    );
  }

  /** A conflict means that the fight has moved on in another tab, so this one catches up. */
  async function failed(error) {
    if (error.status === CONFLICT) await progress.send("GET", "").then(advance, () => {});
    fill(says, failure(error));
  }

  const retry = () => progress.send("POST", `/bosses/${id}/retries`).then(advance, failed);

  function question({ html, choices }) {
    const { answered, missed } = fight();
    const buttons = choices.map((choice) => el("button.choice", { type: "button" }, rendered("span", choice)));
    const list = el("div.choices", buttons);
    missed.forEach((choice) => markChoice(buttons[choice], false));

    function show(choice, { correct, feedback_html }) {
      const { state, hearts } = fight();
      drawScore();
      markChoice(buttons[choice], correct);
      if (state === "lost") {
        buttons.forEach((button) => (button.ariaDisabled = "true"));
        fill(says, feedback("bad", "That was your last heart.", feedback_html), defeat(fight()));
        return $("button", says).focus();
      }
      const heading = correct ? "A hit!" : `Not quite. You have ${counted(hearts, "heart")} left.`;
      const next = correct && action(state === "won" ? "Claim your victory" : "Next question", advance);
      fill(says, feedback(correct ? "good" : "bad", heading, feedback_html), next);
      if (next) next.focus();
    }

    onChoice(buttons, (choice) =>
      progress
        .send("POST", `/bosses/${id}/answers`, { question: answered, choice })
        .then((answer) => show(choice, answer), failed),
    );
    return [
      !answered && el("p.muted.small", "Each wrong answer costs a heart. Lose them all, and you start again."),
      rendered("div.prose.prompt", html),
      list,
    ];
  }

  const defeat = ({ answered, questions }) =>
    el(
      "div.ending",
      el("h4", "Defeated"),
      el("p.muted", `You got through ${answered} of ${counted(questions, "question")}. Another try costs nothing.`),
      action([icon("rotate-ccw"), "Try again"], retry),
    );

  const victory = ({ badge, recap_html }) => [
    el(
      "div.ending",
      el("span.medal", icon("award")),
      el("h4", "Victory"),
      badge && el("p", "You have earned the ", el("strong", badge), " badge."),
    ),
    recap_html && el("div.stack.tight.recap", el("h4.eyebrow", "Recap"), rendered("div.prose", recap_html)),
    el("div.row", action([icon("rotate-ccw"), "Fight again, for practice"], retry, ".quiet.small")),
  ];

  function draw() {
    drawScore();
    fill(says);
    const { state, current } = fight();
    fill(arena, state === "fighting" ? question(current) : { lost: defeat, won: victory }[state](fight()), says);
  }

  draw();
}
