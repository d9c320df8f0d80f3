// Keeps the editor's text on the server. Until the server has acknowledged it, a copy stays in this browser.
// Each save names the revision that it builds on, so the server refuses a stale tab and the learner chooses.
import { api } from "../lib/api.js";

const PAUSE_MS = 400;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;
const KEEPALIVE_BYTES = 60_000; // browsers refuse more on a request that outlives its page

const keyOf = (account, slug) => `draft:${account || "guest"}:${slug}`;

/** A guest's unsaved text follows them into their account. Revision 0 makes sure that it overwrites nothing unasked. */
function inheritFromGuest(account, slug) {
  const kept = JSON.parse(localStorage.getItem(keyOf("", slug)));
  if (!kept || localStorage.getItem(keyOf(account, slug))) return;
  localStorage.setItem(keyOf(account, slug), JSON.stringify({ code: kept.code, revision: 0 }));
  localStorage.removeItem(keyOf("", slug));
}

export class Draft {
  #held; // { code, revision }: the server's draft that this text builds on
  #unanswered; // the text of a save that may have arrived although no answer did
  #rival; // a newer draft from elsewhere, until the learner chooses
  #saving = false;
  #timer;
  #retryMs = FIRST_RETRY_MS;

  /** `onState` gets "untouched", "saving", "saved", "offline", "refused" (with why) or "conflict" (with the rival). */
  constructor({ slug, account, held, onState, onReplace }) {
    Object.assign(this, { path: `/problems/${slug}/draft`, key: keyOf(account, slug), onState, onReplace });
    if (account) inheritFromGuest(account, slug);
    const kept = JSON.parse(localStorage.getItem(this.key));
    if (kept?.code === held.code) localStorage.removeItem(this.key);
    const isUnsaved = kept && kept.code !== held.code;
    this.code = isUnsaved ? kept.code : held.code;
    this.#held = isUnsaved ? { code: null, revision: kept.revision } : held;
    this.#unanswered = kept?.unanswered;
  }

  async start() {
    addEventListener("online", () => this.save());
    addEventListener("focus", () => this.#follow());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.save() : this.#follow()));
    addEventListener("pagehide", () => this.#isSaved || this.#keep());
    // The save that the last page sent as it closed may have arrived since this one was made.
    const doubt = this.#unanswered;
    const latest = doubt !== undefined && (await api("GET", this.path).catch(() => null));
    if (latest && latest.code === doubt && this.#unanswered === doubt && !this.#saving) this.#accept(latest);
    this.save();
  }

  edit(code) {
    if (code === this.code) return;
    this.code = code;
    if (!this.#rival && this.#retryMs === FIRST_RETRY_MS) this.onState("saving");
    this.#saveIn(PAUSE_MS);
    this.#keep();
  }

  async save() {
    if (this.#saving || this.#rival) return;
    clearTimeout(this.#timer);
    if (this.#isSaved) return this.#settle();
    const { code } = this;
    const earlier = this.#unanswered;
    this.#saving = true;
    this.#unanswered ??= code;
    try {
      this.#keep();
      const keepalive = new Blob([JSON.stringify(code)]).size < KEEPALIVE_BYTES;
      // A save that got no answer is repeated as it was, so that at most one text is ever in doubt.
      this.#accept(
        await api("PUT", this.path, { code: this.#unanswered, revision: this.#held.revision }, { keepalive }),
      );
    } catch (error) {
      this.#failed(error, earlier ?? code);
    } finally {
      this.#saving = false;
    }
  }

  keepMine() {
    this.#accept(this.#rival);
  }

  takeTheirs() {
    this.#adopt(this.#rival);
  }

  get #isSaved() {
    return this.code === this.#held.code && this.#unanswered === undefined;
  }

  #failed(error, sent) {
    if (error.status === 0 || error.status === 429 || error.status >= 500) {
      this.onState("offline");
      this.#saveIn(this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
      return;
    }
    this.#unanswered = undefined;
    const newer = error.body?.error.draft;
    if (newer && [sent, this.code].includes(newer.code)) this.#accept(newer);
    else if (newer) this.onState("conflict", (this.#rival = newer));
    else if (sent !== this.code) this.#saveIn(0);
    else this.onState("refused", error.message);
  }

  #accept(draft) {
    this.#held = draft;
    this.#rival = this.#unanswered = undefined;
    this.#retryMs = FIRST_RETRY_MS;
    if (this.#isSaved) return this.#settle();
    this.onState("saving");
    this.#saveIn(PAUSE_MS);
    this.#keep();
  }

  #adopt(draft) {
    this.#forget();
    this.code = draft.code;
    this.onReplace(draft.code);
    this.#accept(draft);
  }

  /** A tab with nothing unsaved catches up with work done elsewhere. */
  async #follow() {
    const latest = this.#isSaved && (await api("GET", this.path).catch(() => null));
    if (latest && this.#isSaved && latest.revision > this.#held.revision) this.#adopt(latest);
  }

  #settle() {
    this.#forget();
    this.onState(this.#held.revision ? "saved" : "untouched");
  }

  #saveIn(delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delayMs);
  }

  #keep() {
    const copy = { code: this.code, revision: this.#held.revision, unanswered: this.#unanswered };
    localStorage.setItem(this.key, JSON.stringify(copy));
  }

  /** Another tab may have put its own unsaved text under the key. */
  #forget() {
    if (JSON.parse(localStorage.getItem(this.key))?.code === this.code) localStorage.removeItem(this.key);
  }
}
