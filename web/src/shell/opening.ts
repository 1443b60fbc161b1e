// Long jobs, with their progress and errors, and the opening of files.
import { signal } from "@preact/signals";
import { forgetTrace, tracePath } from "../api/client";
import { upload } from "../api/upload";
import { go, link } from "../state/route";

export const activity = signal<{ text: string; share?: number; failed?: boolean } | null>(null);

export async function whileBusy(text: string, job: () => Promise<void>) {
  activity.value = { text };
  try {
    await job();
    activity.value = null;
  } catch (error) {
    activity.value = { text: (error as Error).message, failed: true };
  }
}

export function openFiles(files: Promise<File[]> | File[]) {
  return whileBusy("Reading the files", async () => {
    const id = await upload(await files, (share) => {
      activity.value = share < 1 ? { text: "Uploading", share } : { text: "Making the trace" };
    });
    forgetTrace(id);
    go(link(tracePath(id)));
  });
}

export function chooseFiles(what: "files" | "folder") {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: what === "folder" });
  input.onchange = () => openFiles([...(input.files ?? [])]);
  input.click();
}
