// A game against the solver. This side knows no rules: it passes the events named by data-move and
// data-act to internal/board, which runs in the worker, and shows the drawing that comes back.
import { ask } from "./client";
import { FocusKeeper, step, type Target, targetsOf } from "./focus";
import { download, reason } from "./messages";
import { patch } from "./patch";

let figures = 0;

export default function play(element: HTMLElement): void {
  void new Figure(element).open();
}

class Figure {
  private readonly id = figures++;
  private readonly focus: FocusKeeper;
  private unanswered = 0;
  private replyTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly root: HTMLElement) {
    this.focus = new FocusKeeper(root);
    root.addEventListener("click", (event) => this.activate(event));
    root.addEventListener("keydown", (event) => this.press(event));
    root.addEventListener("pointerover", (event) => {
      if (event.pointerType !== "touch") this.preview(event.target);
    });
    root.addEventListener("pointerleave", () => this.preview(null));
    root.addEventListener("focusin", () => this.preview(null));
    root.addEventListener("focusout", () => this.preview(null));
  }

  async open(): Promise<void> {
    const { first = "reader", graph, position } = this.root.dataset;
    this.root.dataset.state = "loading";
    this.say("Loading the solver…", "");
    try {
      const game = graph ? await (await download(graph, "the game")).text() : position;
      await this.exchange(`open ${first}\n${game}`);
    } catch (error) {
      this.fail(error);
    }
  }

  private send(event: string): void {
    // Until the answer comes, what is on the screen is out of date and takes no move.
    this.root.dataset.state = "thinking";
    this.exchange(event).catch((error) => this.fail(error));
  }

  private async exchange(text: string): Promise<void> {
    const address = (name: string) => new URL(this.root.dataset[name] ?? "", document.baseURI).href;
    clearTimeout(this.replyTimer);
    this.unanswered++;
    const markup = await ask(address("worker"), { solver: address("solver"), figure: this.id, text });
    if (--this.unanswered === 0) this.show(markup);
  }

  private show(markup: string): void {
    const template = document.createElement("template");
    template.innerHTML = markup;
    const next = template.content.firstElementChild as HTMLElement;
    const awake = this.root.dataset.state !== "loading";
    this.focus.across(() => patch(this.root, next, awake));
    const { state, position, pause } = next.dataset;
    Object.assign(this.root.dataset, { position, state });
    this.preview(null);
    if (state === "thinking") this.replyTimer = setTimeout(() => this.send("reply"), Number(pause));
  }

  private fail(error: unknown): void {
    this.root.dataset.state = "failed";
    this.say("This game cannot be played", `${reason(error).replace(/^./, (c) => c.toUpperCase())}.`);
    for (const part of this.root.querySelectorAll(".target, .play-talk .play-tray, form")) part.remove();
    for (const part of this.root.querySelectorAll("[data-move], [data-act]")) {
      part.removeAttribute("data-move");
      part.removeAttribute("data-act");
    }
    for (const button of this.root.querySelectorAll("button")) button.disabled = true;
  }

  private say(headline: string, detail: string): void {
    const [strong, span] = this.root.querySelectorAll(".play-status > *");
    strong?.replaceChildren(headline);
    span?.replaceChildren(detail);
    span?.removeAttribute("class");
  }

  private activate(event: Event): void {
    const control = (event.target as Element).closest<Target>("[data-move], [data-act]");
    if (!control) return;
    event.preventDefault();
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
