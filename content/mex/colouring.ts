// Greedy colouring: each corner that the reader taps takes the mex of its coloured neighbours.
import "./colouring.css";

type Pair = [number, number];

interface Network {
  corners: Pair[];
  edges: Pair[];
}

const svgNamespace = "http://www.w3.org/2000/svg";

function mex(numbers: number[]): number {
  let n = 0;
  while (numbers.includes(n)) n++;
  return n;
}

function button(onClick: () => void): HTMLButtonElement {
  const element = document.createElement("button");
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

function drawEdges(points: Pair[], edges: Pair[]): SVGElement {
  const picture = document.createElementNS(svgNamespace, "svg");
  picture.setAttribute("viewBox", "0 0 100 100");
  picture.setAttribute("aria-hidden", "true");
  const lines = document.createElementNS(svgNamespace, "path");
  lines.setAttribute("d", edges.map(([a, b]) => `M${points[a]}L${points[b]}`).join(""));
  picture.append(lines);
  return picture;
}

export default function (element: HTMLElement, { corners, edges }: Network): void {
  const extent = Math.max(...corners.flat());
  const points = corners.map(([x, y]): Pair => [10 + (80 * x) / extent, 90 - (80 * y) / extent]);
  const neighbours = (v: number): number[] =>
    edges.filter((edge) => edge.includes(v)).map(([a, b]) => a + b - v);
  const colours = new Map<number, number>();

  const status = document.createElement("p");
  status.role = "status";

  const discs = points.map(([x, y], v) => {
    const disc = button(() => colour(v));
    disc.style.left = `${x}%`;
    disc.style.top = `${y}%`;
    return disc;
  });

  function show(message: string): void {
    discs.forEach((disc, v) => {
      const own = colours.get(v);
      const joined = neighbours(v).map((u) => u + 1);
      disc.textContent = disc.dataset.colour = String(own ?? "");
      disc.ariaLabel = `Corner ${v + 1}, joined to ${joined.join(", ")}: ${own === undefined ? "blank" : `colour ${own}`}`;
    });
    status.textContent = message;
  }

  function colour(v: number): void {
    if (colours.has(v)) return;
    const seen = [...new Set(neighbours(v).flatMap((u) => colours.get(u) ?? []))].sort();
    colours.set(v, mex(seen));
    const verdict =
      colours.size === corners.length ? ` Finished, with ${new Set(colours.values()).size} colours.` : "";
    show(`mex {${seen.join(", ")}} = ${mex(seen)}.${verdict}`);
  }

  function restart(): void {
    colours.clear();
    show("Tap a corner to colour it.");
  }

  const network = document.createElement("div");
  network.append(drawEdges(points, edges), ...discs);
  const again = button(restart);
  again.textContent = "Start again";
  const foot = document.createElement("div");
  foot.append(status, again);

  element.classList.add("colouring", "panel");
  element.append(network, foot);
  restart();
}
