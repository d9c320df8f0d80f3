import { el, fill } from "../lib/dom.js";
import { search } from "./maths/search.js";
import { feasibleWeights, marginOf, norm, ofClass, widestStreet } from "./maths/street.js";
import { button, commentary, figure, legend, percent, player, readouts, toggle } from "./parts.js";
import { extentOf, Plot } from "./plot.js";

const HEADINGS = ["Pass", "Step", "Best ‖w‖", "Least margin, class −1", "Least margin, class +1"];

export function mount(root, { options: { points, finished }, reach }) {
  const frames = search(points);
  const last = frames.length - 1;
  const optimum = widestStreet(points);
  const padding = frames[0].step * 2;
  let index = finished ? last : 0;

  const weights = new Plot(
    { label: "The weights being tried, among all that are feasible", xLabel: "w₁", yLabel: "w₂" },
    draw,
  );
  const data = new Plot({ label: "The points, and the best street so far", xLabel: "x₁", yLabel: "x₂" }, draw);
  const figures = finished
    ? readouts("Search’s ‖w‖", "True ‖w‖", "Width lost")
    : readouts("Candidates", "Checks made", "Checks saved");
  const passes = el("tbody");
  const says = commentary();
  const play = player(() => go(index < last ? index + 1 : 0), pauseMs, draw);
  const showOptimum = toggle("Show the true optimum", (shown) => (shown && reach("optimum"), draw()));

  function pauseMs() {
    const { endsPass, tried } = frames[index];
    return endsPass ? 700 : tried.some(({ feasible }) => feasible) && frames[index].pass > 1 ? 160 : 30;
  }

  function go(to) {
    index = Math.min(to, last);
    if (index === last) reach("finish");
    draw();
    return index < last;
  }

  function drawWeights({ pass, top, tried, best }, comparing) {
    const gap = comparing && best && Math.max(norm(best.w.map((w, axis) => w - optimum.w[axis])), top / 20);
    const ranges = [0, 1].map((axis) =>
      gap ? extentOf([best.w, optimum.w], axis, 1.3 * gap) : [-1.15 * top, 1.15 * top],
    );
    const far = 4 * Math.max(top, norm(optimum.w));
    const earlier = frames.slice(0, index).filter((frame) => frame.pass === pass);
    weights.frame(...ranges, { square: true });
    weights.lines("feasible", [feasibleWeights(points, far)]);
    weights.lines(
      "guide",
      [1, -1].map((slope) => [
        [-far, -far * slope],
        [far, far * slope],
      ]),
    );
    weights.dots("same-norm", best ? [[0, 0]] : [], best && weights.x(norm(best.w)) - weights.x(0));
    const mark = (name, candidates, radius) =>
      weights
        .dots(
          name,
          candidates.map(({ w }) => w),
          radius,
        )
        .classed("failed", (_, i) => !candidates[i].feasible);
    mark(
      "candidate.past",
      earlier.flatMap((frame) => frame.tried),
      gap ? 3 : 1.5,
    );
    mark("candidate", tried, 4.5);
    weights.dots("walker.still", best ? [best.w] : [], 7);
    weights.dots("optimum", comparing ? [optimum.w] : [], 7);
  }

  function passRow(pass) {
    const frame = frames.findLast((each, i) => each.pass === pass && i <= index);
    const least = (label) => Math.min(...ofClass(points, label).map((point) => marginOf(frame.best, point)));
    const cells = frame?.best
      ? [norm(frame.best.w).toFixed(4), least(-1).toFixed(3), least(1).toFixed(3)]
      : ["–", "–", "–"];
    const step = figure(frames.find((each) => each.pass === pass).step, 6);
    return el(
      "tr",
      frame === frames[index] ? { "aria-current": "step" } : {},
      [pass, step, ...cells].map((cell) => el("td.number", cell)),
    );
  }

  function sentence({ pass, size, best, endsPass, tried }, comparing) {
    const weightsOf = ({ w }) => `w = (${figure(w[0])}, ${figure(w[1])})`;
    if (comparing)
      return `The true optimum has ${weightsOf(optimum)} and a norm of ${norm(optimum.w).toFixed(4)}. Every point on the circle has the search’s norm.`;
    if (endsPass && !best) return "No diagonal street fits these points, so the search ends with nothing.";
    if (endsPass)
      return `${index === last ? "The search" : `Pass ${pass}`} ends at ${weightsOf(best)} and b = ${figure(best.b)}.`;
    return `Pass ${pass}, weights of size ${figure(size)}: ${tried.some(({ feasible }) => feasible) ? "feasible" : "no sign or bias works"}.`;
  }

  function draw() {
    const frame = frames[index];
    const { best, candidates, checks } = frame;
    const comparing = showOptimum.input.checked;
    drawWeights(frame, comparing);
    data.frame(extentOf(points, 0, padding), extentOf(points, 1, padding), { square: true });
    data.street(comparing && optimum, "best");
    data.street(best);
    data.points(points);
    fill(
      passes,
      frames.filter(({ endsPass }) => endsPass).map(({ pass }) => passRow(pass)),
    );
    if (finished) {
      const lost = best ? `${figure(100 * (1 - norm(optimum.w) / norm(best.w)), 1)}%` : "all";
      figures.show(
        best ? norm(best.w).toFixed(4) : "none",
        ...(comparing ? [norm(optimum.w).toFixed(4), lost] : ["?", "?"]),
      );
    } else figures.show(figure(candidates), figure(checks), percent(1 - checks / (candidates * points.length)));
    says.say(sentence(frame, comparing), { quietly: play.isPlaying() });
  }

  const jump = (to) => () => (play.stop(), go(to()));
  const [stepOn, reset] = [jump(() => index + 1), jump(() => 0)];
  const finishPass = jump(() => (index < last ? frames.findIndex(({ endsPass }, i) => endsPass && i > index) : last));
  const controls = [
    play.element,
    button("Step", null, stepOn),
    button("Finish pass", null, finishPass),
    button("Reset", null, reset, ".quiet.push"),
  ];
  const headings = HEADINGS.map((text) => el("th.number", text));
  play.element.classList.add("primary");
  fill(
    root,
    figures.element,
    el("div.plots", weights.element, data.element),
    legend({
      feasible: "Feasible weights",
      failed: "Failed",
      walker: "Best found",
      ...(finished && { optimum: "True optimum" }),
    }),
    says.element,
    el("div.widget-controls", finished ? showOptimum.element : controls),
    !finished && el("table.passes", el("thead", el("tr", headings)), passes),
  );
  draw();
}
