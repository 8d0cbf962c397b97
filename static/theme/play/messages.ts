// What a page and its worker say to each other.

export interface Question {
  /** The solver's address. */
  solver: string;
  /** Tells apart the figures of a page. */
  figure: number;
  /** "open reader" or "open solver", a line break and the game; or an event that the board gave. */
  text: string;
}

/** Questions are answered in order: with the figure's new markup, or with why there is none. */
export type Answer = { markup: string } | { failure: string };

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export async function download(url: string, what: string): Promise<Response> {
  const response = await fetch(url).catch(() => {
    throw new Error(`${what} could not be downloaded`);
  });
  if (!response.ok) throw new Error(`${what} could not be downloaded (status ${response.status})`);
  return response;
}
