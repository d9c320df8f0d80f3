// Moves the progress bar of a regrade, and shows the preview when there is one.
import { api } from "../lib/api.js";
import { $ } from "../lib/dom.js";

const POLL_MS = 500;
const card = $("#judging");

async function follow() {
  const trouble = $("#trouble");
  try {
    const { state, judged, total } = await api("GET", card.dataset.path);
    if (state !== "judging") return location.assign(card.dataset.path);
    Object.assign($("#judging progress"), { max: total, value: judged });
    $("#judged").textContent = judged.toLocaleString("en");
    trouble.hidden = true;
  } catch (error) {
    Object.assign(trouble, { hidden: false, textContent: error.message });
    if (error.status >= 400 && error.status < 500) return;
  }
  setTimeout(follow, POLL_MS);
}

if (card) setTimeout(follow, POLL_MS);
