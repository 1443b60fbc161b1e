import { Dialog } from "../components/Dialog";
import { SHORTCUT_GROUPS } from "../state/keys";

const POINTER = {
  "Drag, wheel, arrows": "Pan",
  "Ctrl + wheel, pinch": "Zoom",
  "Click a node": "Select it in every panel",
  "Then click a #12": "Go to that input",
  "Double-click": "Its neighbourhood",
  "Click ▾ or ▸": "Fold an inlined body",
};

function Group({ title, rows }: { title: string; rows: (readonly [string, string])[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {rows.map(([keys, help]) => [
          <dt>
            <kbd>{keys}</kbd>
          </dt>,
          <dd>{help}</dd>,
        ])}
      </dl>
    </section>
  );
}

export function HelpSheet({ onClose }: { onClose: () => void }) {
  return (
    <Dialog label="Keyboard and pointer" onClose={onClose}>
      <div class="help-sheet" tabIndex={0}>
        <h2>Keyboard and pointer</h2>
        {Object.entries(SHORTCUT_GROUPS).map(([title, shortcuts]) => (
          <Group title={title} rows={Object.values(shortcuts)} />
        ))}
        <Group title="In a graph" rows={Object.entries(POINTER)} />
      </div>
    </Dialog>
  );
}
