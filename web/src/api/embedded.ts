// An exported page has no server: it carries its answers, as server/assets/assets.h describes.

const elements = new Map(
  Array.from(document.querySelectorAll<HTMLElement>("script[data-answer]"), (element) => [
    element.dataset.answer,
    element,
  ]),
);

export const offline = elements.size > 0;

export async function embeddedAnswer(path: string): Promise<string> {
  const base64 = elements.get(path)?.textContent;
  if (!base64) throw new Error("This exported page does not hold that. Serve the trace to see it.");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}
