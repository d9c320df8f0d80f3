import { $, el, fill } from "../lib/dom.js";
import { failure } from "./question.js";

/** A mission that waits for a cell's output needs nothing here: the server sees that for itself. */
export function enableMission(root, progress) {
  const { task, goal, watches } = root.dataset;
  let claimed = false;

  async function claim() {
    if (claimed || progress.isDone(task)) return;
    claimed = true;
    try {
      await progress.send("PUT", `/missions/${task}`);
      fill($(".feedback", root));
    } catch (error) {
      const onclick = () => ((claimed = false), claim());
      fill($(".feedback", root), failure(error, el("button.button.small", { onclick }, "Try again")));
    }
  }

  if (goal) document.getElementById(watches).addEventListener("goal", ({ detail }) => detail === goal && claim());
  $(":scope > button", root)?.addEventListener("click", claim);
}
