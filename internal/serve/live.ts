// Reloads a previewed page after each build, and keeps the author's place in it.

interface Place {
  top: number;
  /** For each fold on the page, whether it is open. */
  folds: boolean[];
}

const shownBuild = new URL(import.meta.url).search.slice(1);
const placeKey = `bouton-place:${location.pathname}`;
const folds = () => [...document.querySelectorAll("details")];
const currentPlace = (): Place => ({ top: scrollY, folds: folds().map((fold) => fold.open) });

let events: EventSource | undefined;

/** The place that this page was asked to show, and as JSON the nearest that it could. */
let restored: { wanted: Place; reached: string } | undefined;

function restore(wanted: Place): void {
  if (folds().length === wanted.folds.length) {
    for (const [i, fold] of folds().entries()) fold.open = wanted.folds[i] === true;
  }
  scrollTo({ top: wanted.top, behavior: "instant" });
  restored = { wanted, reached: JSON.stringify(currentPlace()) };
}

function reload(): void {
  // A page that is missing or cut short for one build must not lose the place for the next.
  const now = JSON.stringify(currentPlace());
  sessionStorage.setItem(placeKey, now === restored?.reached ? JSON.stringify(restored.wanted) : now);
  history.scrollRestoration = "manual";
  events?.close();
  location.reload();
}

// A browser allows one host only six connections, so a hidden tab gives up its own.
function follow(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL("events", import.meta.url));
  events.addEventListener("message", ({ data: build }: MessageEvent<string>) => {
    if (build !== "" && build !== shownBuild) reload();
  });
}

const saved = sessionStorage.getItem(placeKey);
if (saved !== null) {
  sessionStorage.removeItem(placeKey);
  restore(JSON.parse(saved));
  addEventListener("load", () => {
    restore(JSON.parse(saved)); // fonts and images may have moved it
    // Not at once: straight after this event the browser would go to the place that it remembers.
    setTimeout(() => {
      if (events?.readyState !== EventSource.CLOSED) history.scrollRestoration = "auto";
    });
  });
}
document.addEventListener("visibilitychange", follow);
follow();

export {};
