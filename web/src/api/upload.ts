// Sends dropped or chosen files to the server.
import { createTar } from "nanotar";
import { API, UNREACHABLE, explainProblem, withQuery } from "./client";

const V8_FILE = /^turbo-.*\.json$/;
const TAR_NAME_TAIL = 20;

async function filesWithin(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (!batch.length) return files;
    for (const child of batch) if (child.isFile) files.push(...(await filesWithin(child)));
  }
}

export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.filter((entry) => entry !== null).map(filesWithin))).flat();
}

/** A tar header holds 100 bytes of a name. The end has the compilation's number. */
function tarName(name: string): string {
  const fits = new TextEncoder().encode(name).length < 100;
  return fits ? name : `turbo-${name.slice(-TAR_NAME_TAIL)}`;
}

/** One file goes as it is. Of several, V8's go together in an archive. */
async function pack(files: File[]): Promise<File> {
  if (files.length === 1) return files[0]!;
  const traces = files.filter((file) => V8_FILE.test(file.name));
  if (!traces.length) throw new Error("Give one script, one trace, or V8's turbo-*.json files.");
  const members = traces.map(async (file) => ({
    name: tarName(file.name),
    data: await file.arrayBuffer(),
  }));
  const archive = createTar(await Promise.all(members)) as Uint8Array<ArrayBuffer>;
  return new File([archive], `${traces[0]!.webkitRelativePath.split("/")[0] || "v8-traces"}.tar`);
}

/** Resolves to the new trace's id. Unlike fetch, XMLHttpRequest tells how far an upload is. */
export async function upload(files: File[], onProgress: (share: number) => void): Promise<string> {
  const file = await pack(files);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", API + withQuery("/traces", { name: file.name }));
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Error(UNREACHABLE));
    request.onload = () =>
      request.status < 300
        ? resolve(JSON.parse(request.responseText).id)
        : reject(new Error(explainProblem(request.status, request.responseText)));
    request.send(file);
  });
}
