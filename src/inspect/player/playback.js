// Which step is shown, how it moves on by itself, and its copy in the URL.

import { clamp } from "./dom.js";

/** Steps a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 1000, 10_000];
/** Safari refuses more than 100 changes of the URL in 30 s. */
const URL_DELAY_MS = 350;
/** A hidden page gets no frames, and must not make up for them. */
const MAX_FRAME_MS = 250;

export class Playback {
  step = 0;
  speed = 2;
  isPlaying = false;
  frame = 0;
  urlTimer = 0;

  /**
   * @param {number} lastStep
   * @param {() => void} onChange
   */
  constructor(lastStep, onChange) {
    this.lastStep = lastStep;
    this.onChange = onChange;
    // By the time of the event, a write that was due may have put the old step back in `location`.
    addEventListener("hashchange", ({ newURL }) => this.readUrl(newURL));
    // Once the user lets go, the URL is right at once.
    for (const type of ["keyup", "click", "change"]) addEventListener(type, () => this.writeUrl());
  }

  readUrl(url = location.href) {
    const step = Number(new URLSearchParams(new URL(url).hash.slice(1)).get("step"));
    this.seek(Math.trunc(step) || 0);
  }

  writeUrl() {
    const hash = `#step=${this.step}`;
    if (hash === (location.hash || "#step=0")) return;
    try {
      history.replaceState(null, "", hash);
    } catch {
      // Safari has had too many changes for now, or a sandboxed frame has no URL.
      this.writeUrlSoon();
    }
  }

  writeUrlSoon() {
    this.urlTimer ||= setTimeout(() => {
      this.urlTimer = 0;
      this.writeUrl();
    }, URL_DELAY_MS);
  }

  /**
   * Pauses at a step, or at the nearest that there is.
   * @param {number} step
   */
  seek(step) {
    cancelAnimationFrame(this.frame);
    this.isPlaying = false;
    this.moveTo(step);
  }

  /** @param {number} step */
  moveTo(step) {
    this.step = clamp(step, 0, this.lastStep);
    this.onChange();
    this.writeUrlSoon();
  }

  /** @param {number} change */
  changeSpeed(change) {
    this.speed = clamp(this.speed + change, 0, SPEEDS.length - 1);
    this.onChange();
  }

  togglePlay() {
    if (this.isPlaying) return this.seek(this.step);
    this.isPlaying = true;
    // The first step comes at once, unless it begins again.
    let [due, before] = [this.step === this.lastStep ? 0 : 1, performance.now()];
    this.moveTo(this.step % this.lastStep);
    const tick = () => {
      const now = performance.now();
      due += (Math.min(now - before, MAX_FRAME_MS) / 1000) * SPEEDS[this.speed];
      const steps = Math.floor(due);
      [due, before] = [due - steps, now];
      if (this.step + steps >= this.lastStep) return this.seek(this.lastStep);
      if (steps > 0) this.moveTo(this.step + steps);
      this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }
}
