// Reloads a previewed page after each build, and keeps the reader's place.

const shown = new URL(import.meta.url).search.slice(1);
const scrollKey = `bouton-scroll:${location.pathname}`;
let events: EventSource | undefined;

// A browser allows one host only six connections, so a hidden tab gives up its own.
function follow(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL("events", import.meta.url));
  events.addEventListener("message", ({ data }: MessageEvent<string>) => {
    if (data === "" || data === shown) return;
    events?.close();
    sessionStorage.setItem(scrollKey, String(scrollY));
    location.reload();
  });
}

const saved = sessionStorage.getItem(scrollKey);
if (saved !== null) {
  sessionStorage.removeItem(scrollKey);
  addEventListener("load", () => scrollTo(0, Number(saved)));
}
document.addEventListener("visibilitychange", follow);
follow();

export {};
