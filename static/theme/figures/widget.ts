// widget(file, data, fallback): hands the element and the data to the author's own module.

type Path = (string | number)[];
type Container = Record<string | number, unknown>;

/** Integers beyond a JavaScript number travel as strings, and arrive as BigInts. */
function readData({ json = "null", bigints = "[]" }: DOMStringMap): unknown {
  const root: Container = { data: JSON.parse(json) };
  for (const path of JSON.parse(bigints) as Path[]) {
    let container = root;
    let key: string | number = "data";
    for (const next of path) {
      container = container[key] as Container;
      key = next;
    }
    container[key] = BigInt(container[key] as string);
  }
  return root.data;
}

async function run(figure: HTMLElement): Promise<void> {
  const fallback = [...figure.childNodes];
  try {
    const module = await import(new URL(figure.dataset.module ?? "", document.baseURI).href);
    if (typeof module.default !== "function") throw new Error("its module has no default export to call");
    figure.style.minHeight = `${figure.getBoundingClientRect().height}px`; // so the page below stays put
    figure.replaceChildren();
    await module.default(figure, readData(figure.dataset));
  } catch (error) {
    console.warn(error); // the author wants its stack
    const notice = document.createElement("p");
    notice.className = "widget-failure";
    notice.setAttribute("role", "status");
    notice.textContent = `This figure could not start: ${error instanceof Error ? error.message : error}`;
    const isPlaceholder = (node: Node): boolean => node instanceof Element && node.matches(".widget-absent");
    figure.replaceChildren(...fallback.filter((node) => !isPlaceholder(node)), notice);
  }
}

export default function mount(figure: HTMLElement): void {
  void run(figure);
}
