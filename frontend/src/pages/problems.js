import { request } from "../lib/api.js";
import { $, announce, failure, fill } from "../lib/dom.js";

const form = $("#filters");
let isSearching = false;

function address() {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  return query.size ? `/problems?${query}` : "/problems";
}

/** One request at a time: keys that are typed meanwhile share the next. */
async function search() {
  if (isSearching) return;
  isSearching = true;
  const url = address();
  try {
    const page = new DOMParser().parseFromString(await (await request("GET", url)).text(), "text/html");
    $("#listing").replaceWith($("#listing", page));
    history.replaceState(null, "", url);
    announce($("#match-count").textContent);
  } catch (error) {
    fill($("#listing"), failure(error));
  }
  isSearching = false;
  if (address() !== url) search();
}

form.addEventListener("input", search);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  form.q.focus();
});

// On a phone the tracks are one row that scrolls sideways.
const current = $(".track[aria-current]");
current?.parentElement.scrollTo({ left: current.offsetLeft - 32 });
