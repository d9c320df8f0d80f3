import { $, $$, el, fill } from "../lib/dom.js";

const patternOf = (query) => new RegExp(`(${query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");

export function enableVideo(root) {
  const [video, search, list] = ["video", "input", "ol"].map((tag) => $(tag, root));
  const cues = $$("button", list).map((button) => ({
    button,
    start: Number(button.dataset.start),
    text: $(".words", button).textContent,
  }));
  let playing;

  for (const { button, start } of cues) button.addEventListener("click", () => (video.currentTime = start));

  video.addEventListener("timeupdate", () => {
    const cue = cues.findLast(({ start }) => start <= video.currentTime + 0.01);
    if (cue === playing) return;
    playing?.button.removeAttribute("aria-current");
    playing = cue;
    cue?.button.setAttribute("aria-current", "true");
    if (cue && !search.value && !list.matches(":hover, :focus-within"))
      list.scrollTop = cue.button.offsetTop - list.clientHeight / 3;
  });

  search.addEventListener("input", () => {
    const query = search.value.trim().replace(/\s+/g, " ");
    const pattern = patternOf(query);
    for (const { button, text } of cues) {
      const parts = query ? text.split(pattern) : [text];
      button.parentElement.hidden = Boolean(query) && parts.length === 1;
      fill(
        $(".words", button),
        parts.map((part, index) => (index % 2 ? el("mark", part) : part)),
      );
    }
    $("[role=status]", root).textContent = query && `${$$("li:not([hidden])", list).length} of ${cues.length} lines`;
  });
}
