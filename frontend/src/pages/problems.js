import { request } from "../lib/api.js";
import { $, announce, failure, fill } from "../lib/dom.js";

const form = $("#filters");
let latest;

async function search() {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const url = query.size ? `/problems?${query}` : "/problems";
  const mine = (latest = request("GET", url).then((response) => response.text()));
  try {
    const page = new DOMParser().parseFromString(await mine, "text/html");
    if (mine !== latest) return;
    $("#listing").replaceWith($("#listing", page));
    history.replaceState(null, "", url);
    announce($("#match-count").textContent);
  } catch (error) {
    fill($("#listing"), failure(error));
  }
}

form.addEventListener("input", search);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  form.q.focus();
});
$(".track[aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
