import { $, $$, announce } from "../lib/dom.js";

const form = $("#assignment");
const picker = $("#pick");

const copyOf = (template) => $(template).content.firstElementChild.cloneNode(true);

function refresh() {
  const isGraded = form.elements.kind.value === "graded";
  const chosen = new Set($$("#items [name=item]").map((input) => input.value));
  $("#graded").hidden = !isGraded;
  $("#public-warning").hidden = !(isGraded && $("#items [data-group=Public]"));
  for (const option of picker.options) option.disabled = chosen.has(option.value);
}

function addItem() {
  const [option] = picker.selectedOptions;
  if (!option.value) return;
  const row = copyOf("#item-row");
  row.dataset.group = $("[data-badge]", row).textContent = option.parentElement.dataset.group;
  $("[name=item]", row).value = option.value;
  $("[data-title]", row).textContent = option.text;
  $("#items").append(row);
  picker.value = "";
  announce(`Added ${option.text}`);
}

function addLateStep() {
  const row = copyOf("#late-row");
  const last = $("#late").lastElementChild;
  if (last) {
    $("[name=late_days]", row).value = $("[name=late_days]", last).valueAsNumber + 1;
    $("[name=late_credit]", row).value = $("[name=late_credit]", last).valueAsNumber / 2;
  }
  $("#late").append(row);
  $("input", row).focus();
}

$("#add-item").addEventListener("click", addItem);
$("#add-late").addEventListener("click", addLateStep);
// Whoever chose a problem and went straight to Save meant to add it.
form.addEventListener("submit", addItem);
form.addEventListener("change", refresh);
form.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-remove]")?.closest("li");
  if (row) {
    $(row.parentElement.id === "late" ? "#add-late" : "#pick").focus();
    row.remove();
  }
  refresh();
});
refresh();
