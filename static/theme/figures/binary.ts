// binary(heaps): the reader changes the heaps, and the marks that binary.go drew are kept true.
import { all, enableControls, one, setIdle } from "./elements";

interface Heap {
  size: bigint;
  field: HTMLInputElement;
  less: HTMLElement;
  more: HTMLElement;
  bits: HTMLElement[]; // the ones' column first
  move: HTMLElement;
}

const hasBit = (n: bigint, bit: number): boolean => ((n >> BigInt(bit)) & 1n) === 1n;
const nimSum = (heaps: Heap[]): bigint => heaps.reduce((sum, heap) => sum ^ heap.size, 0n);

function verdict(heaps: Heap[]): string {
  const sum = nimSum(heaps);
  const size = heaps.find((heap) => (heap.size ^ sum) < heap.size)?.size;
  if (size === undefined) return "Every column cancels: the nim-sum is 0, and the player to move loses.";
  const to = size ^ sum;
  return `The nim-sum is ${sum}. To win, take ${size - to} from the heap of ${size}, leaving ${to}.`;
}

export default function mount(figure: HTMLElement): void {
  const heaps = all(figure, "tbody tr").map((row): Heap => {
    const field = one<HTMLInputElement>(row, "input");
    return {
      size: BigInt(field.defaultValue),
      field,
      less: one(row, '[data-step="-1"]'),
      more: one(row, '[data-step="1"]'),
      bits: all(row, "[data-bit]").reverse(),
      move: one(row, ".binary-move"),
    };
  });
  const sumBits = all(figure, "tfoot [data-bit]").reverse();
  const largest = (1n << BigInt(sumBits.length)) - 1n;

  function draw(): void {
    const sum = nimSum(heaps);
    const unpaired = sumBits.map((cell, bit) => {
      const odd = hasBit(sum, bit);
      cell.textContent = odd ? "1" : "0";
      cell.dataset.bit = odd ? "odd" : "zero";
      return odd ? heaps.findLast((heap) => hasBit(heap.size, bit)) : undefined;
    });
    heaps.forEach((heap, index) => {
      heap.bits.forEach((button, bit) => {
        const set = hasBit(heap.size, bit);
        button.textContent = set ? "1" : "0";
        button.setAttribute("aria-label", `${button.textContent} × ${2 ** bit} in heap ${index + 1}`);
        button.dataset.bit = unpaired[bit] === heap ? "odd" : set ? "paired" : "zero";
      });
      setIdle(heap.less, heap.size === 0n);
      setIdle(heap.more, heap.size === largest);
      const to = heap.size ^ sum;
      heap.move.hidden = to >= heap.size;
      heap.move.textContent = heap.move.hidden ? "" : `→ ${to}`;
      heap.move.setAttribute("aria-label", `Take heap ${index + 1} down to ${to}`);
    });
    one(figure, "tfoot b").textContent = String(sum);
    one(figure, ".verdict").textContent = verdict(heaps);
  }

  for (const heap of heaps) {
    const resize = (size: bigint): void => {
      heap.size = size < 0n ? 0n : size > largest ? largest : size;
      heap.field.value = String(heap.size);
      draw();
    };
    heap.less.addEventListener("click", () => resize(heap.size - 1n));
    heap.more.addEventListener("click", () => resize(heap.size + 1n));
    heap.bits.forEach((button, bit) => {
      button.addEventListener("click", () => resize(heap.size ^ (1n << BigInt(bit))));
    });
    heap.move.addEventListener("click", () => {
      heap.less.focus(); // the move's own button is about to go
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
