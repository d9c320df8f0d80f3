import { request } from "../lib/api.js";
import { $ } from "../lib/dom.js";

// The server's count is the only true one: another tab may have submitted, and a fault of the judge costs nothing.
document.addEventListener("submitted", async () => {
  const page = await request("GET", location.pathname).then(
    (response) => response.text(),
    () => "",
  );
  const fresh = $("#course-banner", new DOMParser().parseFromString(page, "text/html"));
  if (fresh) $("#course-banner").replaceChildren(...fresh.children);
});
