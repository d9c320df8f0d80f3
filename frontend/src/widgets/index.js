import { request } from "../lib/api.js";
import * as cDial from "./c-dial.js";
import * as gradientDescent from "./gradient-descent.js";
import * as kernels from "./kernels.js";
import { button } from "./parts.js";
import * as stepSearch from "./step-search.js";
import * as widestStreet from "./widest-street.js";

const WIDGETS = {
  "gradient-descent": gradientDescent,
  "widest-street": widestStreet,
  "c-dial": cDial,
  kernels,
  "step-search": stepSearch,
};

/** Brings a `[data-widget]` element to life. It fires `goal`, with the goal's name, whenever the learner meets one. */
export function mountWidget(root) {
  const { widget, options, figures } = root.dataset;
  const reach = (goal) => root.dispatchEvent(new CustomEvent("goal", { detail: goal }));

  /** The models that the server fits for this widget. A failure is shown, with a way to try again. */
  async function fitted(says) {
    says.say("Fitting the models…");
    try {
      return await (await request("GET", figures)).json();
    } catch (error) {
      says.say(`${error.message} `, { tone: "bad" });
      await new Promise((retry) => says.element.append(button("Try again", null, retry, ".small")));
      return fitted(says);
    }
  }

  WIDGETS[widget].mount(root, { options: JSON.parse(options), reach, fitted });
}
