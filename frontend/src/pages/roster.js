import { $, el, fill } from "../lib/dom.js";

const form = $("#import");
const outcome = $("#outcome");

// The preview is fetched into the page, so that the chosen file is still there for Import.
async function preview() {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const failure = $("main p", page)?.textContent ?? "The file could not be sent. If it has changed, choose it again.";
  fill(outcome, [...($("#outcome", page)?.children ?? [el("p.notice.bad", { role: "alert" }, failure)])]);
  outcome.focus();
}

form?.addEventListener("submit", (event) => {
  if (event.submitter?.name === "apply") return;
  event.preventDefault();
  preview();
});
// A preview of one file must never stand beside a button that imports another.
form?.addEventListener("change", () => fill(outcome));

document.addEventListener("click", ({ target }) => {
  const student = target.closest("[data-opens=remove]")?.dataset;
  if (!student) return;
  $("#remove-title span").textContent = student.name;
  $("#remove [name=user_id]").value = student.id;
});
