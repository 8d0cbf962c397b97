export default function (element: HTMLElement, data: { name: string }): void {
  element.textContent = `Hello, ${data.name}.`;
}
