const [MIN_PERCENT, MAX_PERCENT, STEP_PERCENT] = [20, 80, 4];

/** Lets a separator be dragged or moved by arrow keys. Its parent gets the place as --split, which is remembered. */
export function enableSplitter(handle) {
  const box = handle.parentElement;
  const isUpright = handle.getAttribute("aria-orientation") === "vertical";
  const key = `split:${handle.id}`;

  function percentAt(x, y) {
    const { left, top, width, height } = box.getBoundingClientRect();
    return 100 * (isUpright ? (x - left) / width : (y - top) / height);
  }

  function moveTo(percent) {
    const bounded = Math.min(MAX_PERCENT, Math.max(MIN_PERCENT, percent));
    box.style.setProperty("--split", `${bounded}%`);
    handle.setAttribute("aria-valuenow", Math.round(bounded));
    localStorage.setItem(key, bounded);
  }

  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) moveTo(percentAt(event.clientX, event.clientY));
  });
  handle.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const { x, y } = handle.getBoundingClientRect();
    moveTo(percentAt(x, y) + direction * STEP_PERCENT);
  });
  handle.addEventListener("dblclick", () => {
    box.style.removeProperty("--split");
    localStorage.removeItem(key);
  });

  if (localStorage.getItem(key)) moveTo(Number(localStorage.getItem(key)));
}
