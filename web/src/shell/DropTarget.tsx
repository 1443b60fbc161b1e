// The whole page takes dropped files, and tells how the job goes.
import { useEffect, useState } from "preact/hooks";
import { droppedFiles } from "../api/upload";
import { IconButton } from "../components/Icon";
import { activity, openFiles } from "./opening";

export function DropTarget() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget));
      if (event.type === "drop") openFiles(droppedFiles(event.dataTransfer));
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return over ? (
    <div class="drop-target">Drop a script, a trace or a V8 folder to open it</div>
  ) : null;
}

export function Activity() {
  if (!activity.value) return null;
  const { text, share, failed } = activity.value;
  return (
    <div class={failed ? "activity problem" : "activity"} role={failed ? "alert" : "status"}>
      {text}
      {failed ? (
        <IconButton icon="close" label="Dismiss" onClick={() => (activity.value = null)} />
      ) : (
        <progress key={share === undefined} aria-label={text} value={share} />
      )}
    </div>
  );
}
