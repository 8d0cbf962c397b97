// mex_of(x): the reader toggles numbers in and out of the set.
import { all, enableControls, one } from "./elements";

export default function mount(figure: HTMLElement): void {
  const places = all(figure, ".mex-numbers > span");
  const toggles = all(figure, ".mex-numbers button");
  const isPressed = (toggle: Element): boolean => toggle.getAttribute("aria-pressed") === "true";

  function draw(): void {
    // Members stay text, so that none is too large.
    const members = new Set(toggles.filter(isPressed).map((toggle) => toggle.textContent));
    let mex = 0;
    while (members.has(String(mex))) mex++;
    places.forEach((place, n) => {
      place.classList.toggle("mex-least", n === mex);
    });
    for (const options of all(figure, "[data-value]")) {
      options.classList.toggle("mex-left-out", !members.has(options.dataset.value ?? ""));
    }
    one(figure, ".mex-members").textContent = [...members].join(", ");
    one(figure, ".verdict b").textContent = String(mex);
  }

  for (const toggle of toggles) {
    toggle.addEventListener("click", () => {
      toggle.setAttribute("aria-pressed", String(!isPressed(toggle)));
      draw();
    });
  }
  enableControls(figure);
}
