import { drag } from "d3-drag";
import { el, fill } from "../lib/dom.js";
import { dot, isOnKerb, norm, ofClass, streetThrough, widestStreet, widthOf } from "./maths/street.js";
import { button, commentary, figure, legend, readouts, toggle } from "./parts.js";
import { extentOf, Plot } from "./plot.js";

const GOAL = 0.95;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const clamp = (value, [low, high]) => Math.min(high, Math.max(low, value));

/** Two handles on a line that is turned away from the best one, to leave the learner something to do. */
function firstHandles(points, span) {
  const { w, b } = widestStreet(points);
  const mean = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const middle = mean.map((value, axis) => value - (w[axis] * (dot(w, mean) + b)) / norm(w) ** 2);
  const angle = Math.atan2(w[0], -w[1]) - 0.35;
  return [0.38 * span, -0.38 * span].map((far) => [
    middle[0] + far * Math.cos(angle),
    middle[1] + far * Math.sin(angle),
  ]);
}

export function mount(root, { options: { points }, reach }) {
  const span = Math.max(...[0, 1].map((axis) => extentOf(points, axis, 0)).map(([low, high]) => high - low));
  const ranges = [0, 1].map((axis) => extentOf(points, axis, span / 10));
  let handles, kept, best, tabStop;

  const plot = new Plot({ label: "Two classes, and a line to move", xLabel: "x₁", yLabel: "x₂", role: "group" }, draw);
  const figures = readouts("Your street", "Best street", "Score");
  const says = commentary();
  const showBest = toggle("Show the best street", draw);
  const mine = () => streetThrough(...handles, kept);
  const scoreOf = (street) => (street.astray.length ? 0 : widthOf(street) / widthOf(best));

  function reset() {
    [handles, kept, best, tabStop] = [firstHandles(points, span), points, widestStreet(points), points[0]];
    showBest.input.checked = false;
    says.say("Drag the two handles, or the line itself. Click a point to delete it.");
    draw();
  }

  function move(indices, [dx, dy]) {
    const moved = handles.map(([x, y], index) =>
      indices.includes(index) ? [clamp(x + dx, plot.x.domain()), clamp(y + dy, plot.y.domain())] : [x, y],
    );
    if (Math.hypot(moved[0][0] - moved[1][0], moved[0][1] - moved[1][1]) > span / 50) handles = moved;
    draw();
  }

  function judge() {
    const street = mine();
    const strays = street.astray.length;
    const score = `${Math.floor(scoreOf(street) * 100)}% of the best`;
    if (strays) return says.say(`${strays} point${strays > 1 ? "s are" : " is"} on the wrong side.`, { tone: "bad" });
    if (scoreOf(street) < GOAL) return says.say(`${score}. Move away from the ringed point, or turn the line.`);
    says.say(`${score}. That is an SVM's street, drawn by eye.`, { tone: "good" });
    reach("widest");
  }

  function togglePoint(point) {
    const deleting = kept.includes(point);
    if (deleting && ofClass(kept, point[2]).length === 1) return says.say("Each class needs at least one point.");
    const before = best;
    kept = deleting ? kept.filter((other) => other !== point) : [...kept, point];
    [best, tabStop] = [widestStreet(kept), point];
    showBest.input.checked = true;
    const moved = Math.abs(widthOf(best) / widthOf(before) - 1) > 1e-9;
    const change = `from ${figure(widthOf(before), 2)} to ${figure(widthOf(best), 2)}`;
    if (!deleting) says.say(`The point is back, and the best street is ${figure(widthOf(best), 2)} wide.`);
    else if (moved) says.say(`That was a support vector. The best street moved, and widened ${change}.`);
    else says.say("Nothing moved. That point was not holding the best street in place.");
    if (deleting) reach(moved ? "delete-support" : "delete-far");
    draw();
  }

  const dragging = (indicesOf) =>
    drag()
      .on("drag", ({ dx, dy }, datum) =>
        move(indicesOf(datum), [plot.x.invert(dx) - plot.x.invert(0), plot.y.invert(dy) - plot.y.invert(0)]),
      )
      .on("end", judge);
  // Made once: a new behaviour would know nothing of a finger that is already down.
  const [dragLine, dragHandle] = [dragging(() => [0, 1]), dragging((index) => [index])];

  function onHandleKey(event, index) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(
      [index],
      ARROWS[event.key].map((sign) => (sign * span) / (event.shiftKey ? 16 : 80)),
    );
    judge();
  }

  function onPointKey(event, point) {
    const arrow = ARROWS[event.key];
    if (!arrow && !["Enter", " ", "Delete", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    if (!arrow) return togglePoint(point);
    tabStop = points.at((points.indexOf(point) + arrow[0] - arrow[1]) % points.length);
    draw();
    root.querySelector(".target[tabindex='0']").focus();
  }

  function draw() {
    const street = mine();
    const fits = !street.astray.length;
    const ringed = showBest.input.checked ? best : fits && street;
    plot.frame(...ranges, { square: true });
    plot.street(showBest.input.checked && best, "best");
    plot.street(fits && street);
    plot.lines("centre.astray", fits ? [] : [plot.across(street)]);
    plot.lines("grip", [plot.across(street)]).call(dragLine);
    plot.dots("ring", ringed ? kept.filter((point) => isOnKerb(ringed, point)) : [], 11);
    plot.dots("ring.astray", street.astray, 11);
    plot.points(points).classed("deleted", (point) => !kept.includes(point));
    plot
      .dots("target", points, 14)
      .attr("role", "button")
      .attr("tabindex", (point) => (point === tabStop ? 0 : -1))
      .attr("aria-label", (p) => `${kept.includes(p) ? "Delete" : "Restore"} (${p[0]}, ${p[1]}), class ${p[2]}`)
      .on("click", (_, point) => togglePoint(point))
      .on("keydown", onPointKey);
    plot.dots("knob", handles, 9);
    plot
      .marks("circle.handle", [0, 1])
      .attr("r", 22)
      .attr("transform", (index) => plot.at(handles[index]))
      .attr("role", "application")
      .attr("tabindex", 0)
      .attr("aria-label", (index) => `Handle ${index + 1} of the line. The arrow keys move it.`)
      .on("keydown", onHandleKey)
      .call(dragHandle);
    figures.show(
      fits ? widthOf(street).toFixed(2) : "none",
      widthOf(best).toFixed(2),
      `${Math.floor(scoreOf(street) * 100)}%`,
    );
  }

  fill(
    root,
    figures.element,
    plot.element,
    legend({ negative: "Class −1", positive: "Class +1", ring: "Support vector", found: "Yours", best: "Best" }),
    says.element,
    el("div.widget-controls", showBest.element, button("Reset", "rotate-ccw", reset, ".quiet.push")),
    el(
      "p.help.keyboard-help",
      "Arrow keys move a handle (further with Shift) or choose a point. Enter deletes or restores it.",
    ),
  );
  reset();
}
