import { contours } from "d3-contour";
import { el, fill } from "../lib/dom.js";
import { scoreOf } from "./maths/kernel.js";
import { commentary, legend, percent, readouts } from "./parts.js";
import { extentOf, Plot } from "./plot.js";

const KERNELS = ["linear", "poly", "rbf", "sigmoid"];
const CELL_PX = 7;

/** Where the model says +1, as an SVG path. The grid overhangs the plot, so that the outline's border is clipped. */
function positiveRegion(plot, model, points) {
  const [columns, rows] = [plot.width, plot.height].map((pixels) => Math.ceil(pixels / CELL_PX) + 4);
  const pixel = (cell) => (cell - 2) * CELL_PX;
  const scores = Array.from({ length: columns * rows }, (_, i) =>
    scoreOf(model, points, [
      plot.x.invert(pixel((i % columns) + 0.5)),
      plot.y.invert(pixel(Math.floor(i / columns) + 0.5)),
    ]),
  );
  const rings = contours().size([columns, rows]).contour(scores, 0).coordinates.flat();
  return rings.map((ring) => `M${ring.map((corner) => corner.map(pixel)).join("L")}Z`).join("");
}

export async function mount(root, { reach, fitted }) {
  let fits = null;
  let chosen = KERNELS[0];
  const tried = new Set([chosen]);
  const plot = new Plot(
    { label: "Two classes, and the boundary that the kernel draws", xLabel: "x₁", yLabel: "x₂" },
    draw,
  );
  const figures = readouts("Kernel", "Training accuracy", "Support vectors");
  const says = commentary();

  function choose(kernel) {
    chosen = kernel;
    if (tried.add(kernel).size === KERNELS.length) reach("every-kernel");
    draw();
  }

  function draw() {
    if (!fits) return;
    const { points, models } = fits;
    const model = models.find(({ kernel }) => kernel === chosen);
    const misses = Math.round((1 - model.accuracy) * points.length);
    plot.frame(extentOf(points, 0, 0.15), extentOf(points, 1, 0.15), { square: true });
    plot.marks("rect.region.negative", [0]).attr("width", plot.width).attr("height", plot.height);
    plot.marks("path.region", [positiveRegion(plot, model, points)]).attr("d", (path) => path);
    plot.dots(
      "ring",
      model.support.map((row) => points[row]),
      6.5,
    );
    plot.points(points, 36);
    figures.show(chosen, percent(model.accuracy), model.support.length);
    says.say(`The ${chosen} kernel puts ${misses || "none"} of the ${points.length} points on the wrong side.`, {
      tone: misses ? "" : "good",
    });
  }

  const name = `kernel-${root.id}`;
  const choices = KERNELS.map((kernel) =>
    el(
      "label",
      el("input", { type: "radio", name, onchange: () => choose(kernel), ...(kernel === chosen && { checked: "" }) }),
      kernel,
    ),
  );
  fill(
    root,
    figures.element,
    plot.element,
    legend({ negative: "Class −1", positive: "Class +1", ring: "Support vector" }),
    says.element,
    el("div.segments", { role: "radiogroup", "aria-label": "Kernel" }, choices),
  );
  fits = await fitted(says);
  draw();
}
