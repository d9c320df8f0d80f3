import { api } from "../lib/api.js";
import { button } from "./parts.js";

const WIDGETS = {
  "gradient-descent": () => import("./gradient-descent.js"),
  "widest-street": () => import("./widest-street.js"),
  "c-dial": () => import("./c-dial.js"),
  kernels: () => import("./kernels.js"),
  "step-search": () => import("./step-search.js"),
};

/** Brings a `[data-widget]` element to life. `reach` is called with the name of each goal that the learner meets. */
export async function mountWidget(root, reach = () => {}) {
  const { widget, options, figures } = root.dataset;

  /** The models that the server fits for this widget. A failure is shown, with a way to try again. */
  async function fitted(says) {
    says.say("Fitting the models…");
    try {
      return await api("GET", figures);
    } catch (error) {
      says.say(`${error.message} `, { tone: "bad" });
      await new Promise((retry) => says.element.append(button("Try again", null, retry, ".small")));
      return fitted(says);
    }
  }

  const { mount } = await WIDGETS[widget]();
  mount(root, { options: JSON.parse(options), reach, fitted });
}
