import { $ } from "../lib/dom.js";

const summary = ({ mean, count }) =>
  count ? `Rated ${mean.toFixed(1)} by ${count.toLocaleString("en")} learner${count === 1 ? "" : "s"}.` : "";

export function enableRating(root, progress, rating) {
  const says = $("[role=status]", root);
  says.textContent = summary(rating);
  root.addEventListener("change", async ({ target }) => {
    try {
      says.textContent = `Thank you. ${summary(await progress.send("PUT", "/rating", { stars: Number(target.value) }))}`;
    } catch (error) {
      target.checked = false;
      says.textContent = error.message;
    }
  });
}
