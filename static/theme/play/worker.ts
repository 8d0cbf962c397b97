// The worker that hosts the WebAssembly solver, so that no search ever stalls the page.
import { type Answer, download, type Question, reason } from "./messages";
import { wasi } from "./wasi";

/** The exports of wasm/main.go. */
interface Solver {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(length: number): number;
  ask(figure: number): number;
  answerAddress(): number;
  answerLength(): number;
  tidy(): void;
}

async function load(url: string): Promise<Solver> {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off");
  // Streaming compilation would refuse a host that gives .wasm the wrong content type.
  const bytes = await (await download(url, "the solver")).arrayBuffer();
  let solver: Solver;
  const imports = { wasi_snapshot_preview1: wasi(() => solver.memory) };
  const { instance } = await WebAssembly.instantiate(bytes, imports).catch((error) => {
    throw new Error(`the solver could not be started (${reason(error)})`);
  });
  solver = instance.exports as unknown as Solver;
  solver._initialize();
  return solver;
}

function ask(solver: Solver, { figure, text }: Question): Answer {
  // Any call may grow the memory and so detach its buffer. Addresses come back signed.
  const view = (address: number, length: number) =>
    new Uint8Array(solver.memory.buffer, address >>> 0, length);
  const question = new TextEncoder().encode(text);
  view(solver.reserve(question.length), question.length).set(question);
  const answered = solver.ask(figure);
  const answer = new TextDecoder().decode(view(solver.answerAddress(), solver.answerLength()));
  return answered ? { markup: answer } : { failure: answer };
}

let loaded: Promise<Solver> | undefined;
let crash: string | undefined;
let idle: number | undefined;

async function answer(question: Question): Promise<Answer> {
  if (crash) return { failure: crash };
  try {
    loaded ??= load(question.solver);
    const solver = await loaded;
    clearTimeout(idle);
    const reply = ask(solver, question);
    idle = setTimeout(() => solver.tidy(), 60);
    return reply;
  } catch (error) {
    // After a panic the instance's state cannot be trusted, so it is never asked again.
    loaded = undefined;
    crash = reason(error);
    return { failure: crash };
  }
}

let queue = Promise.resolve();
addEventListener("message", (event: MessageEvent<Question>) => {
  queue = queue.then(async () => postMessage(await answer(event.data)));
});
