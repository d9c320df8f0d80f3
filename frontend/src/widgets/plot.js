import { scaleLinear } from "d3-scale";
import { create } from "d3-selection";
import { symbol, symbolCircle, symbolSquare } from "d3-shape";
import { el } from "../lib/dom.js";
import { norm } from "./maths/street.js";
import { figure } from "./parts.js";

const INSET = { top: 8, right: 10, bottom: 36, left: 46 };

export const extentOf = (points, axis, padding) => {
  const values = points.map((point) => point[axis]);
  return [Math.min(...values) - padding, Math.max(...values) + padding];
};

/** An SVG chart, drawn in real pixels so that its text is one size on every screen. `redraw` runs when it is resized. */
export class Plot {
  x = scaleLinear();
  y = scaleLinear();
  #layers = new Map();

  constructor({ label, xLabel, yLabel, role = "img" }, redraw) {
    this.svg = create("svg").attr("role", role).attr("aria-label", label);
    this.axes = this.svg.append("g").attr("aria-hidden", true);
    this.titles = [xLabel, yLabel].map((text) => this.axes.append("text").attr("class", "axis-title").text(text));
    this.area = this.svg.append("svg").attr("x", INSET.left).attr("y", INSET.top); // a nested svg clips its content
    this.element = el("div.plot", this.svg.node());
    new ResizeObserver(() => redraw()).observe(this.element);
  }

  /** Sets the ranges and draws the axes. With `square`, a range is widened so that angles and widths are true. */
  frame(xRange, yRange, { square = false } = {}) {
    const width = (this.width = Math.max(1, this.element.clientWidth - INSET.left - INSET.right));
    const height = (this.height = Math.max(1, this.element.clientHeight - INSET.top - INSET.bottom));
    const unit = Math.max((xRange[1] - xRange[0]) / width, (yRange[1] - yRange[0]) / height);
    const widened = ([low, high], pixels) => [-1, 1].map((side) => (low + high + side * unit * pixels) / 2);
    this.x.domain(square ? widened(xRange, width) : xRange).range([0, width]);
    this.y.domain(square ? widened(yRange, height) : yRange).range([height, 0]);
    this.area.attr("width", width).attr("height", height);

    const ticks = [
      ...this.x.ticks(Math.max(2, width / 75)).map((value) => {
        const x = INSET.left + this.x(value);
        return { value, x, y: INSET.top + height + 15, anchor: "middle", line: `M${x},${INSET.top}v${height}` };
      }),
      ...this.y.ticks(Math.max(2, height / 60)).map((value) => {
        const y = INSET.top + this.y(value);
        return { value, x: INSET.left - 6, y: y + 4, anchor: "end", line: `M${INSET.left},${y}h${width}` };
      }),
    ];
    this.axes
      .selectAll("path")
      .data([ticks])
      .join("path")
      .attr("class", "gridlines")
      .attr("d", ticks.map((tick) => tick.line).join(""));
    this.axes
      .selectAll(".tick")
      .data(ticks)
      .join("text")
      .attr("class", "tick")
      .attr("x", (tick) => tick.x)
      .attr("y", (tick) => tick.y)
      .attr("text-anchor", (tick) => tick.anchor)
      .text((tick) => figure(tick.value));
    this.titles[0].attr("transform", `translate(${INSET.left + width / 2},${INSET.top + height + 32})`);
    this.titles[1].attr("transform", `translate(11,${INSET.top + height / 2}) rotate(-90)`);
  }

  /** Joins data to the elements of one layer, named as "tag.class". Layers stack in the order of first use. */
  marks(name, data) {
    if (!this.#layers.has(name)) this.#layers.set(name, this.area.append("g"));
    const [tag, ...classes] = name.split(".");
    return this.#layers.get(name).selectChildren().data(data).join(tag).attr("class", classes.join(" "));
  }

  at = ([x, y]) => `translate(${this.x(x)},${this.y(y)})`;

  path = (places) => places.map(([x, y], index) => `${index ? "L" : "M"}${this.x(x)},${this.y(y)}`).join("");

  lines(name, lines) {
    return this.marks(`path.${name}`, lines).attr("d", this.path);
  }

  dots(name, places, radius) {
    return this.marks(`circle.${name}`, places).attr("r", radius).attr("transform", this.at);
  }

  /** The classes differ in shape as well as in colour. */
  points(points, size = 90) {
    return this.marks("path.point", points)
      .classed("negative", (point) => point[2] < 0)
      .attr(
        "d",
        symbol((point) => (point[2] < 0 ? symbolSquare : symbolCircle), size),
      )
      .attr("transform", this.at);
  }

  /** Two places, beyond either edge of the plot, between which w·x + b equals `level`. */
  across({ w, b }, level = 0) {
    const [xs, ys] = [this.x.domain(), this.y.domain()];
    const middle = [(xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2];
    const out = (level - b - w[0] * middle[0] - w[1] * middle[1]) / norm(w) ** 2;
    const along = Math.hypot(xs[1] - xs[0], ys[1] - ys[0]) / norm(w);
    return [-along, along].map((far) => [middle[0] + out * w[0] - far * w[1], middle[1] + out * w[1] + far * w[0]]);
  }

  /** Draws a street, or clears it if there is none. */
  street(street, kind = "found") {
    const kerbs = street ? [this.across(street, 1), this.across(street, -1)] : [];
    this.lines(`tarmac.${kind}`, street ? [[...kerbs[0], ...kerbs[1].toReversed()]] : []);
    this.lines(`kerb.${kind}`, kerbs);
    this.lines(`centre.${kind}`, street ? [this.across(street)] : []);
  }
}
