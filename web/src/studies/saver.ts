/**
 * Saves a study as it changes. Each change first goes into a draft in the browser's storage, and
 * stays there until the server has it, so neither a lost connection nor a reload loses it.
 */

import { type ApiError, post } from "../api/client";
import type { Study } from "../api/types";
import { storageKey } from "../preferences";

const SETTLE_MS = 600;
const RETRY_MS = 3000;
const TOO_MANY = 429;

export interface Draft {
  name: string;
  /** This is the version on the server that the draft was made from. */
  version: number;
  record: string;
  /** This record got no answer. It is sent again first, because the server may have stored it. */
  unanswered?: string;
}

export type SaveState =
  | { kind: "saved" | "saving" }
  /** The saver tries again by itself while it is `waiting`, but not after it was `refused`. */
  | { kind: "waiting" | "refused"; error: ApiError };

/** Each visit has its own key, so that two tabs do not overwrite each other's drafts. */
const prefixOf = (id: string) => storageKey(`study:${id}:`);

/** Returns a draft that an earlier visit left, with its key. */
export function leftDraft(id: string) {
  try {
    const key = Object.keys(localStorage).find((one) => one.startsWith(prefixOf(id)));
    return key ? { key, draft: JSON.parse(localStorage[key]) as Draft } : undefined;
  } catch {
    return undefined; // Storage is blocked.
  }
}

export class Saver {
  state: SaveState = { kind: "saved" };
  /** This is true if the draft could not be stored, so that closing the page would lose it. */
  isAtRisk = false;
  version: number;
  onChange?: () => void;
  private draft?: Draft;
  private readonly key: string;
  private timer = 0;
  private isSending = false;

  constructor(private readonly study: Study) {
    this.version = study.version;
    this.key = prefixOf(study.id) + Math.random().toString(36).slice(2);
  }

  /** Takes over the draft of an earlier visit. */
  resume({ key, draft }: { key: string; draft: Draft }) {
    this.keep(draft);
    if (!this.isAtRisk) localStorage.removeItem(key);
    void this.send();
  }

  change(record: string) {
    this.keep({ name: this.study.name, version: this.version, ...this.draft, record });
    if (this.state.kind === "saved") this.tell({ kind: "saving" });
    this.sendAfter(SETTLE_MS);
  }

  /** Saves the draft over a version that was made elsewhere. */
  overwrite(version: number) {
    if (this.draft) this.keep({ ...this.draft, version, unanswered: undefined });
    void this.send();
  }

  discard() {
    clearTimeout(this.timer);
    this.keep(undefined);
  }

  /** Makes a last try. If that fails, the draft waits for the next visit. */
  close() {
    this.onChange = undefined;
    if (this.state.kind !== "refused") void this.send();
  }

  async send() {
    clearTimeout(this.timer);
    if (!this.draft || this.isSending) return;
    const { version, record: newest, unanswered: record = newest } = this.draft;
    this.keep({ ...this.draft, unanswered: record });
    this.isSending = true;
    try {
      const path = { id: this.study.id };
      this.version = (await post("/api/studies/{id}", { path, body: { version, record } })).version;
      const rest = this.draft && this.draft.record !== record ? this.draft : undefined;
      this.keep(rest && { ...rest, version: this.version, unanswered: undefined });
      this.tell({ kind: rest ? "saving" : "saved" });
      this.sendAfter(SETTLE_MS);
    } catch (thrown) {
      const error = thrown as ApiError;
      const mayPass = !error.status || error.status === TOO_MANY || error.status >= 500;
      if (!mayPass && this.draft) this.keep({ ...this.draft, unanswered: undefined });
      this.tell({ kind: mayPass ? "waiting" : "refused", error });
      if (mayPass && this.onChange) this.sendAfter(RETRY_MS);
    } finally {
      this.isSending = false;
    }
  }

  private sendAfter(ms: number) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.send(), ms);
  }

  private keep(draft: Draft | undefined) {
    this.draft = draft;
    try {
      if (draft) localStorage.setItem(this.key, JSON.stringify(draft));
      else localStorage.removeItem(this.key);
      this.isAtRisk = false;
    } catch {
      this.isAtRisk = !!draft;
    }
  }

  private tell(state: SaveState) {
    this.state = state;
    this.onChange?.();
  }
}
