// binary(heaps): the reader changes the heaps, and the marks that binary.go drew are kept true.
import { all, enableControls, one, setIdle } from "./elements";

interface Heap {
  size: bigint;
  field: HTMLInputElement;
  less: HTMLElement;
  more: HTMLElement;
  cells: HTMLElement[]; // the ones' column first
  move: HTMLElement;
}

const hasBit = (n: bigint, bit: number): boolean => ((n >> BigInt(bit)) & 1n) === 1n;
const nimSum = (heaps: Heap[]): bigint => heaps.reduce((sum, heap) => sum ^ heap.size, 0n);

function verdict(heaps: Heap[]): string {
  const sum = nimSum(heaps);
  const size = heaps.find((heap) => (heap.size ^ sum) < heap.size)?.size;
  if (size === undefined) return "Every column cancels, so the player to move loses.";
  const to = size ^ sum;
  return `The nim-sum is ${sum}. To win, take ${size - to} from the heap of ${size}, leaving ${to}.`;
}

/** The build writes a heap's size as text, since feed readers drop fields. */
function makeField(size: HTMLElement, label: string): HTMLInputElement {
  const field = Object.assign(document.createElement("input"), {
    type: "number",
    min: "0",
    max: size.dataset.room,
    value: size.textContent,
  });
  field.setAttribute("aria-label", label);
  size.replaceChildren(field);
  return field;
}

function drawBits(heaps: Heap[], heap: Heap, index: number): void {
  const above = nimSum(heaps.slice(0, index));
  const below = heaps.slice(index + 1).reduce((ones, other) => ones | other.size, 0n);
  heap.cells.forEach((cell, bit) => {
    const up = hasBit(above & (heap.size | below), bit);
    const down = hasBit((above ^ heap.size) & below, bit);
    const digit = hasBit(heap.size, bit) ? 1 : 0;
    const button = one(cell, "button");
    cell.dataset.join = `${up ? "up" : ""} ${down ? "down" : ""}`.trim();
    button.dataset.bit = digit === 0 ? "zero" : up || down ? "paired" : "odd";
    button.textContent = String(digit);
    button.setAttribute("aria-label", `${digit} × ${2 ** bit} in heap ${index + 1}`);
  });
}

export default function mount(figure: HTMLElement): void {
  const heaps = all(figure, "tbody tr").map((row, index): Heap => {
    const field = makeField(one(row, ".binary-stepper b"), `Heap ${index + 1}`);
    return {
      size: BigInt(field.value),
      field,
      less: one(row, '[data-step="-1"]'),
      more: one(row, '[data-step="1"]'),
      cells: all(row, "[data-join]").reverse(),
      move: one(row, ".binary-move"),
    };
  });
  const sumBits = all(figure, "tfoot [data-bit]").reverse();
  const largest = (1n << BigInt(sumBits.length)) - 1n;

  function draw(): void {
    const sum = nimSum(heaps);
    heaps.forEach((heap, index) => {
      drawBits(heaps, heap, index);
      setIdle(heap.less, heap.size === 0n);
      setIdle(heap.more, heap.size === largest);
      const to = heap.size ^ sum;
      heap.move.hidden = to >= heap.size;
      heap.move.textContent = heap.move.hidden ? "" : `→ ${to}`;
      heap.move.setAttribute("aria-label", `Take heap ${index + 1} down to ${to}`);
    });
    sumBits.forEach((cell, bit) => {
      cell.textContent = hasBit(sum, bit) ? "1" : "0";
      cell.dataset.bit = hasBit(sum, bit) ? "odd" : "zero";
    });
    one(figure, "tfoot b span").textContent = String(sum);
    one(figure, ".verdict span").textContent = verdict(heaps);
  }

  for (const heap of heaps) {
    const resize = (size: bigint): void => {
      heap.size = size < 0n ? 0n : size > largest ? largest : size;
      heap.field.value = String(heap.size);
      draw();
    };
    heap.less.addEventListener("click", () => resize(heap.size - 1n));
    heap.more.addEventListener("click", () => resize(heap.size + 1n));
    heap.cells.forEach((cell, bit) => {
      one(cell, "button").addEventListener("click", () => resize(heap.size ^ (1n << BigInt(bit))));
    });
    heap.move.addEventListener("click", () => {
      heap.less.focus({ preventScroll: true }); // the move's own button is about to go
      resize(heap.size ^ nimSum(heaps));
    });
    // An empty or half-typed field is left alone until the reader is done with it.
    heap.field.addEventListener("input", () => {
      if (/^\d+$/.test(heap.field.value)) resize(BigInt(heap.field.value));
    });
    heap.field.addEventListener("change", () => resize(heap.size));
    setIdle(heap.less, heap.size === 0n);
  }
  enableControls(figure);
}
