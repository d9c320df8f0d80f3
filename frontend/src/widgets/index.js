import { request } from "../lib/api.js";
import { button } from "./parts.js";

const WIDGETS = {
  "gradient-descent": () => import("./gradient-descent.js"),
  "widest-street": () => import("./widest-street.js"),
  "c-dial": () => import("./c-dial.js"),
  kernels: () => import("./kernels.js"),
  "step-search": () => import("./step-search.js"),
};

/** Brings a `[data-widget]` element to life. It fires `goal`, with the goal's name, whenever the learner meets one. */
export async function mountWidget(root) {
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

  const { mount } = await WIDGETS[widget]();
  mount(root, { options: JSON.parse(options), reach, fitted });
}
