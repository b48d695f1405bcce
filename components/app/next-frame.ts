/** A hidden page draws no frames, and its title must still change. */
const AT_THE_LATEST = 100;

/** Runs a task once in the next frame, however often it is asked for. */
export class NextFrame {
  readonly #task: () => void;
  #due?: { frame: number; timer: ReturnType<typeof setTimeout> };

  constructor(task: () => void) {
    this.#task = task;
  }

  soon(): void {
    const run = (): void => {
      this.#task();
      this.cancel();
    };
    this.#due ??= { frame: requestAnimationFrame(run), timer: setTimeout(run, document.hidden ? 0 : AT_THE_LATEST) };
  }

  cancel(): void {
    if (!this.#due) return;
    cancelAnimationFrame(this.#due.frame);
    clearTimeout(this.#due.timer);
    this.#due = undefined;
  }
}
