// The page's side of the one worker that all its figures share.
import type { Answer, Question } from "./messages";

let worker: Worker | undefined;
let broken: Answer | undefined;
const waiting: ((answer: Answer) => void)[] = [];

function start(url: string): Worker {
  const started = new Worker(url, { type: "module" });
  started.addEventListener("message", (event: MessageEvent<Answer>) => waiting.shift()?.(event.data));
  started.addEventListener("error", () => {
    broken = { failure: "the solver's script could not be loaded" };
    for (const resolve of waiting.splice(0)) resolve(broken);
  });
  return started;
}

/** Resolves to a figure's new markup. */
export async function ask(workerURL: string, question: Question): Promise<string> {
  if (location.protocol === "file:") {
    throw new Error("browsers run the solver only on pages that come from a web server");
  }
  worker ??= start(workerURL);
  worker.postMessage(question);
  const answer = broken ?? (await new Promise<Answer>((resolve) => waiting.push(resolve)));
  if ("failure" in answer) throw new Error(answer.failure);
  return answer.markup;
}
