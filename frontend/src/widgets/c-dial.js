import { el, fill } from "../lib/dom.js";
import { widthOf } from "./maths/street.js";
import { commentary, legend, percent, readouts } from "./parts.js";
import { extentOf, Plot } from "./plot.js";

export async function mount(root, { options: { values }, reach, fitted }) {
  let fits = null;
  const plot = new Plot(
    {
      label: "Iris petals, and the street between two species",
      xLabel: "petal length (cm)",
      yLabel: "petal width (cm)",
    },
    draw,
  );
  const figures = readouts("Support vectors", "Street width", "Training accuracy");
  const says = commentary();
  const last = values.length - 1;
  const dial = el("input", {
    type: "range",
    min: 0,
    max: last,
    value: Math.floor(last / 2),
    "aria-label": "C",
    oninput: turn,
  });
  const notches = values.map((value, index) =>
    el("span", { onclick: () => ((dial.value = index), turn()) }, `${value}`),
  );

  function turn() {
    if (dial.valueAsNumber === 0) reach("smallest-c");
    if (dial.valueAsNumber === last) reach("largest-c");
    draw();
  }

  function draw() {
    dial.setAttribute("aria-valuetext", values[dial.value]);
    notches.forEach((notch, index) => notch.classList.toggle("chosen", index === dial.valueAsNumber));
    if (!fits) return;
    const { points, models } = fits;
    const model = models[dial.value];
    const width = widthOf(model).toFixed(2);
    plot.frame(extentOf(points, 0, 0.15), extentOf(points, 1, 0.15), { square: true });
    plot.street(model);
    const small = plot.width < 400;
    plot.dots(
      "ring",
      model.support.map((row) => points[row]),
      small ? 4.5 : 7,
    );
    plot.points(points, small ? 16 : 42);
    figures.show(model.support.length, width, percent(model.accuracy));
    says.say(
      `At C = ${values[dial.value]} the street is ${width} cm wide, and rests on ${model.support.length} of the ${points.length} flowers.`,
    );
  }

  fill(
    root,
    figures.element,
    plot.element,
    legend({ negative: "Versicolor", positive: "Virginica", ring: "Support vector (some flowers coincide)" }),
    says.element,
    el("div.dial", el("b", { "aria-hidden": true }, "C"), dial, el("div.notches", { "aria-hidden": true }, notches)),
  );
  draw();
  fits = await fitted(says);
  draw();
}
