import { el, fill } from "../lib/dom.js";
import { descend, SETTLED_LOSS } from "./maths/descent.js";
import { button, commentary, figure, player } from "./parts.js";
import { Plot } from "./plot.js";

const STAGES = [
  ["Parameters", "θ", "theta"],
  ["Prediction", "ŷ", "prediction"],
  ["Loss", "L", "loss"],
  ["Gradient", "dL/dθ", "gradient"],
];
const GRADIENT = 3;
const DIVERGED = 4; // times the first loss
const term = (value) => (value < 0 ? `(${figure(value)})` : figure(value));

export function mount(root, { options, reach }) {
  const { x, y, start } = options;
  const bottom = y / x;
  const at = (theta) => descend(theta, options, Number(slider.value));
  let visited = [start];
  let stage = 0;

  const plot = new Plot({ label: "The loss curve, with a point at the current θ", xLabel: "θ", yLabel: "loss" }, draw);
  const slider = el("input", { type: "range", min: 0.01, max: 1.2, step: 0.01, value: options.rate, oninput: retune });
  const rate = el("span.value", { "aria-hidden": true });
  const stages = STAGES.map(([name]) => el("li", el("span.stage-name", name), el("span.stage-value")));
  const says = commentary();
  const play = player(advance, () => Math.max(25, 260 / visited.length), draw);

  function outcome() {
    const { loss } = at(visited.at(-1));
    if (visited.length === 1) return null;
    return loss < SETTLED_LOSS ? "converge" : loss > DIVERGED * at(start).loss ? "diverge" : null;
  }

  function advance() {
    if (outcome()) visited = [start];
    else if (stage < GRADIENT) stage += 1;
    else [visited, stage] = [[...visited, at(visited.at(-1)).next], 0];
    if (visited.length > 1) reach("update");
    if (outcome()) reach(outcome());
    if (outcome() === "converge" && visited.length === 2) reach("one-update");
    draw();
    return !outcome();
  }

  function reset() {
    [visited, stage] = [[start], 0];
    play.stop();
  }

  function retune() {
    if (outcome()) reset();
    else draw();
  }

  function sentence(now) {
    const updates = `${visited.length - 1} update${visited.length === 2 ? "" : "s"}`;
    if (outcome() === "converge") return `At the bottom after ${updates}: the loss is below ${SETTLED_LOSS}.`;
    if (outcome())
      return `Diverging. Each step overshoots by more than the last, and the loss is up to ${figure(now.loss, 1)}.`;
    return [
      visited.length > 1 ? `After ${updates}, θ = ${figure(now.theta)}.` : `We start at θ = ${figure(start)}.`,
      `The model predicts θx = ${figure(now.theta)} × ${term(x)} = ${figure(now.prediction)}.`,
      `The target is ${figure(y)}, so the loss is (${figure(now.prediction)} − ${term(y)})² = ${figure(now.loss)}.`,
      `The slope is ${figure(now.gradient)}, so θ moves to ${figure(now.theta)} − ${slider.value} × ${term(now.gradient)} = ${figure(now.next)}.`,
    ][stage];
  }

  function draw() {
    const now = at(visited.at(-1));
    const onCurve = (theta) => [theta, at(theta).loss];
    const span = 1.2 * Math.max(...visited.map((theta) => Math.abs(theta - bottom)));
    const peak = at(bottom + span).loss;
    const along = (count) => Array.from({ length: count + 1 }, (_, i) => bottom - span + (2 * span * i) / count);
    const tangent = [-span / 4, span / 4].map((run) => [now.theta + run, now.loss + run * now.gradient]);
    const only = (shown, mark) => (shown ? [mark] : []);

    plot.frame([bottom - span, bottom + span], [-0.06 * peak, peak]);
    plot.lines("curve", [along(80).map(onCurve)]);
    plot.lines("guide", [
      [[now.theta, -peak], onCurve(now.theta)],
      ...only(stage >= 2, [[bottom - span, now.loss], onCurve(now.theta)]),
    ]);
    plot.lines("trail", [visited.slice(-60).map(onCurve)]);
    plot.dots("footprint", visited.slice(-60, -1).map(onCurve), 3);
    plot.lines("tangent", only(stage === GRADIENT, tangent));
    plot.dots("landing", only(stage === GRADIENT, onCurve(now.next)), 6);
    plot.dots("walker", [onCurve(now.theta)], 8);

    STAGES.forEach(([, sign, key], index) => {
      stages[index].setAttribute("aria-current", index === stage && "step");
      fill(stages[index].lastChild, el("span.muted", `${sign} = `), figure(now[key]));
    });
    rate.textContent = Number(slider.value).toFixed(2);
    says.say(sentence(now), { tone: { converge: "good", diverge: "bad" }[outcome()], quietly: play.isPlaying() });
  }

  fill(
    root,
    el("ol.stages.plain-list", stages),
    plot.element,
    says.element,
    el(
      "div.widget-controls",
      button("Step", "arrow-right", () => (play.stop(), advance()), ".primary"),
      play.element,
      button("Reset", "rotate-ccw", reset, ".quiet"),
      el("label.slider", "Learning rate", slider, rate),
    ),
  );
  draw();
}
