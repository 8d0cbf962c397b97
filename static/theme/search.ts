// Search in the browser. The index is fetched when the reader first types.

interface Section {
  id: string;
  heading: string;
  text: string;
}

interface Essay {
  path: string;
  title: string;
  description: string;
  sections: Section[];
}

interface Entry {
  essay: Essay;
  title: string; // folded, like the rest
  sections: { section: Section; heading: string; text: string }[];
}

interface Hit {
  essay: Essay;
  section: Section | undefined;
  at: number; // of the first word in the section's text
  score: number;
}

const mostHits = 12;

/** Lets "godel" find "Gödel". Each character keeps its index, for the excerpt. */
function fold(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[–—]/g, "-")
    .replace(/[\u00c0-\u024f\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD").charAt(0))
    .toLowerCase();
}

async function fetchIndex(root: string): Promise<Entry[]> {
  const response = await fetch(`${root}search.json`);
  if (!response.ok) throw new Error(`status ${response.status}`);
  const essays: Essay[] = await response.json();
  return essays.map((essay) => ({
    essay,
    title: fold(`${essay.title} ${essay.description}`),
    sections: essay.sections.map((section) => ({
      section,
      heading: fold(section.heading),
      text: fold(section.text),
    })),
  }));
}

/** An essay matches if it has every word; the hit leads to its best section. */
function match(entry: Entry, words: string[]): Hit | undefined {
  const missing = new Set(words.filter((word) => !entry.title.includes(word)));
  const inTitle = words.length - missing.size;
  const best: Hit = { essay: entry.essay, section: undefined, at: 0, score: 0 };
  for (const { section, heading, text } of entry.sections) {
    let score = text.includes(words.join(" ")) ? 1 : 0;
    let at = -1;
    for (const word of words) {
      const index = text.indexOf(word);
      const worth = (heading.includes(word) ? 3 : 0) + (index >= 0 ? 1 : 0);
      if (worth > 0) missing.delete(word);
      if (at < 0) at = index;
      score += worth;
    }
    if (score > best.score) Object.assign(best, { section, at, score });
  }
  if (inTitle === words.length) best.section = undefined;
  best.score += 10 * inTitle;
  return missing.size === 0 ? best : undefined;
}

function highlighted(text: string, words: string[]): HTMLElement {
  const line = document.createElement("span");
  const pattern = new RegExp(words.map((word) => word.replace(/[^\p{L}\p{N}]/gu, "\\$&")).join("|"), "g");
  let done = 0;
  for (const found of fold(text).matchAll(pattern)) {
    const mark = document.createElement("mark");
    mark.textContent = text.slice(found.index, found.index + found[0].length);
    line.append(text.slice(done, found.index), mark);
    done = found.index + found[0].length;
  }
  line.append(text.slice(done));
  return line;
}

function excerpt(text: string, at: number): string {
  const from = at > 50 ? Math.min(at, text.indexOf(" ", at - 50) + 1 || at) : 0;
  return (from > 0 ? "…" : "") + text.slice(from, from + 140) + (from + 140 < text.length ? "…" : "");
}

function item({ essay, section, at }: Hit, words: string[], root: string): HTMLElement {
  const link = document.createElement("a");
  link.href = root + essay.path + (section?.id ? `#${encodeURIComponent(section.id)}` : "");
  const title = document.createElement("b");
  title.textContent = [essay.title || "Home", section?.heading].filter(Boolean).join(" › ");
  const text = section
    ? excerpt(section.text, at)
    : essay.description || excerpt(essay.sections[0]?.text ?? "", 0);
  link.append(title, highlighted(text, words));
  const row = document.createElement("li");
  row.append(link);
  return row;
}

function mount(form: HTMLFormElement): void {
  const input = form.querySelector("input");
  const panel = form.querySelector<HTMLElement>(".search-results");
  const status = form.querySelector("[role=status]");
  const list = form.querySelector("ol");
  if (!input || !panel || !status || !list) return;
  const root = form.dataset.root ?? "./";
  let index: Promise<Entry[]> | undefined;

  const search = async (): Promise<void> => {
    const query = input.value;
    const words = fold(query.normalize("NFC")).split(/\s+/).filter(Boolean);
    panel.hidden = words.length === 0;
    if (words.length === 0) return;
    if (!index) status.textContent = "Searching…";
    index ??= fetchIndex(root);
    try {
      const entries = await index;
      if (input.value !== query) return;
      const hits = entries.flatMap((entry) => match(entry, words) ?? []).sort((a, b) => b.score - a.score);
      list.replaceChildren(...hits.slice(0, mostHits).map((hit) => item(hit, words, root)));
      status.textContent = `${hits.length || "No"} ${hits.length > 1 ? "essays match" : "essay matches"}.`;
    } catch (error) {
      index = undefined;
      status.textContent = `The index could not be loaded: ${error instanceof Error ? error.message : error}.`;
    }
  };

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    list.querySelector("a")?.focus();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target as HTMLInputElement) + step]?.focus();
    } else if (event.key === "Escape") {
      input.focus();
      panel.hidden = true;
    }
  });
  list.addEventListener("click", () => {
    panel.hidden = true;
  });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!form.contains(event.target as Node)) panel.hidden = true;
    });
  }
}

for (const form of document.querySelectorAll<HTMLFormElement>("form.search")) mount(form);

export {};
