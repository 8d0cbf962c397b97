// A game against the solver. This side knows no rules: it passes the events named by data-move and
// data-act to internal/board, which runs in the worker, and shows the drawing that comes back.
import { ask } from "./client";
import { FocusKeeper, step, type Target, targetsOf } from "./focus";
import { download, reason } from "./messages";
import { patch } from "./patch";

/** How long a move stays on show before the reply, which is ready at once, in milliseconds. */
const pause = 380;
const pauseAfterAdding = 800;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let figures = 0;

export default function play(element: HTMLElement): void {
  void new Figure(element).open();
}

class Figure {
  private readonly id = figures++;
  private readonly focus: FocusKeeper;
  private questions = 0;
  /** Until the reader turns to a figure, what it says is not read aloud. */
  private quiet = true;

  constructor(private readonly root: HTMLElement) {
    this.focus = new FocusKeeper(root);
    root.addEventListener("click", (event) => this.activate(event));
    root.addEventListener("keydown", (event) => this.press(event));
    root.addEventListener("pointerover", (event) => {
      if (event.pointerType !== "touch") this.preview(event.target);
    });
    root.addEventListener("pointerleave", () => this.preview(null));
    root.addEventListener("focusin", () => {
      this.setQuiet(false);
      this.preview(null);
    });
    root.addEventListener("focusout", () => this.preview(null));
  }

  async open(): Promise<void> {
    const { first = "reader", graph, position } = this.root.dataset;
    this.root.dataset.state = "loading";
    this.setQuiet(true);
    this.say("Loading the solver…", "");
    try {
      const game = graph ? await (await download(graph, "the game")).text() : position;
      await this.exchange(`open ${first}\n${game}`);
    } catch (error) {
      this.fail(error);
    }
  }

  private send(event: string, delay = 0): void {
    // Until the answer comes, what is on the screen is out of date and takes no move.
    this.root.dataset.state = "thinking";
    this.exchange(event, delay).catch((error) => this.fail(error));
  }

  /** Asks the solver, and shows its answer after the delay, unless more has been asked by then. */
  private async exchange(text: string, delay = 0): Promise<void> {
    const address = (name: string) => new URL(this.root.dataset[name] ?? "", document.baseURI).href;
    const number = ++this.questions;
    const [markup] = await Promise.all([
      ask(address("worker"), { solver: address("solver"), figure: this.id, text }),
      delay > 0 && new Promise((resolve) => setTimeout(resolve, delay)),
    ]);
    if (number === this.questions) this.show(markup);
  }

  private show(markup: string): void {
    const template = document.createElement("template");
    template.innerHTML = markup;
    const next = template.content.firstElementChild as HTMLElement;
    const animate = this.root.dataset.state !== "loading" && !reducedMotion.matches;
    this.focus.across(() => patch(this.root, next, animate));
    this.setQuiet(this.quiet);
    const { state, position, added } = next.dataset;
    Object.assign(this.root.dataset, { position, state });
    this.preview(null);
    this.reveal();
    if (state !== "thinking") return;
    if (added !== undefined) this.send("reply", pauseAfterAdding);
    else this.send("reply", animate ? pause : 0);
  }

  /** Scrolls a wide board to the hint, or to the last move unless that would hide the keyboard's focus. */
  private reveal(): void {
    const board = this.root.querySelector(".board");
    if (!board || board.scrollWidth <= board.clientWidth) return;
    const moved = board.querySelector(":focus-visible")
      ? null
      : board.querySelector(".emptied, .changed, [data-from]");
    const spot = (board.querySelector(".hinted") ?? moved)?.getBoundingClientRect();
    const { left, right } = board.getBoundingClientRect();
    if (spot && (spot.left < left || spot.right > right)) {
      board.scrollLeft += (spot.left + spot.right - left - right) / 2;
    }
  }

  private setQuiet(quiet: boolean): void {
    this.quiet = quiet;
    this.root.querySelector(".play-status")?.setAttribute("aria-live", quiet ? "off" : "polite");
  }

  private fail(error: unknown): void {
    this.root.dataset.state = "failed";
    this.say("This game cannot be played", `${reason(error).replace(/^./, (c) => c.toUpperCase())}.`);
    for (const part of this.root.querySelectorAll(".target, form")) part.remove();
    for (const part of this.root.querySelectorAll("[data-move], [data-act]")) {
      part.removeAttribute("data-move");
      part.removeAttribute("data-act");
    }
    for (const button of this.root.querySelectorAll("button")) button.disabled = true;
  }

  private say(headline: string, detail: string): void {
    const strong = Object.assign(document.createElement("strong"), { textContent: headline });
    this.root.querySelector(".play-status")?.replaceChildren(strong, " ", detail);
  }

  private activate(event: Event): void {
    const control = (event.target as Element).closest<Target>("[data-move], [data-act]");
    if (!control) return;
    event.preventDefault();
    this.setQuiet(false); // not every browser gives the focus to what is tapped
    const { move, act } = control.dataset;
    if (move && this.root.dataset.state !== "your-move") return;
    const form = control instanceof HTMLButtonElement && control.type === "submit" ? control.form : null;
    const fields = [...(form?.querySelectorAll("input") ?? [])].map((input) => input.value);
    this.send([move ?? act, ...fields].join("\n"));
  }

  private press(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") {
      if (this.root.querySelector('[data-act="cancel"]')) this.send("cancel");
    } else if (target.matches("[data-move]") && step(this.root, target, event.key)) {
      event.preventDefault();
    } else if (target.matches(".target, .board") && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault(); // also between moves, when the page would scroll away
      if (target.matches(".target") && !event.repeat) this.activate(event);
    }
  }

  /** Marks what a move would change: the one pointed at, or else the one in focus or hinted at. */
  private preview(pointed: EventTarget | null): void {
    const targets = targetsOf(this.root);
    const target =
      targets.find((candidate) => candidate === pointed) ??
      targets.find((candidate) => candidate.matches(":focus-visible")) ??
      this.root.querySelector<Target>(".hinted, .board[data-preview]");
    const keys = new Set(target?.dataset.preview?.split(" "));
    for (const shape of this.root.querySelectorAll<Target>(".board [data-key]")) {
      shape.toggleAttribute("data-previewed", keys.has(shape.dataset.key ?? ""));
    }
  }
}
