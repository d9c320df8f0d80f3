import { api } from "../lib/api.js";
import { $, $$, el, fill, icon, showPoints } from "../lib/dom.js";

const TOAST_MS = 4000;
let toastTimer;

export function toast(...content) {
  clearTimeout(toastTimer);
  fill($("#toast"), el("p", content));
  toastTimer = setTimeout(() => $("#toast").matches(":hover, :focus-within") || fill($("#toast")), TOAST_MS);
}

/** What the server says that this learner has done, and the parts of the page that show it. */
export class Progress {
  #queue = Promise.resolve();
  hasOwner = Boolean(document.body.dataset.viewer); // a new visitor's first move makes their guest account

  constructor({ slug, progress, points }) {
    Object.assign(this, { slug, points, state: progress });
    this.#show();
  }

  isDone = (id) => this.state.done.includes(id);

  /** Calls go one at a time, so that an older answer never replaces a newer one. */
  send(method, path, body, options) {
    const sent = this.#queue.then(async () => {
      const answer = await api(method, `/lessons/${this.slug}${path}`, body, options);
      this.hasOwner ||= method !== "GET";
      if (answer?.progress) this.#update(answer);
      return answer;
    });
    this.#queue = sent.catch(() => {});
    return sent;
  }

  #update({ progress, xp_awarded }) {
    const justCompleted = progress.completed && !this.state.completed;
    this.state = progress;
    this.#show();
    if (xp_awarded) showPoints((this.points += xp_awarded));
    const news = [xp_awarded && `+${xp_awarded} XP`, justCompleted && "Lesson complete"].filter(Boolean);
    if (news.length) toast(icon(justCompleted ? "award" : "zap"), news.join(" · "));
  }

  #show() {
    const tasks = $$("[data-task]");
    for (const task of tasks) task.classList.toggle("done", this.isDone(task.dataset.task));
    const left = tasks.filter((task) => !task.matches(".done"));
    $("#tasks-done").textContent = `${tasks.length - left.length} of ${tasks.length} done`;
    $("#xp-earned").textContent = `${this.state.xp} XP`;
    $("#lesson-progress").value = tasks.length - left.length;
    $("#lesson-progress").classList.toggle("good", !left.length);
    $$(".lesson-section").forEach((section, index) => {
      const done = section.matches(":has([data-task]):not(:has([data-task]:not(.done)))");
      $$(".outline a")[index].classList.toggle("done", done);
    });

    $("#finish").classList.toggle("good", this.state.completed);
    if (this.state.completed) fill($("#finish-title"), icon("award"), " Lesson complete");
    fill(
      $("#finish-note"),
      left.length
        ? [
            `${left.length === 1 ? "One task is" : `${left.length} tasks are`} still open. `,
            el("a", { href: `#${left[0].id}` }, left.length === 1 ? "Go to it" : "Go to the first"),
          ]
        : this.state.xp > 0 && `You earned ${this.state.xp} XP.`,
    );
  }
}
