// A field for each option of the engine. Those about inlining are always in view.
import type { EngineOption } from "../api/types";
import { useAnswer } from "../api/useAnswer";

interface Props {
  /** As on the command line. */
  options: string[];
  onChange: (options: string[]) => void;
}

function Field({ option, options, onChange }: Props & { option: EngineOption }) {
  const flag = `--${option.name.replace(/^--/, "")}`;
  const isThis = (each: string) => each.split("=")[0] === flag;
  const given = options.find(isThis);
  const set = (text: string | false) =>
    onChange([...options.filter((each) => !isThis(each)), ...(text ? [text] : [])]);
  return (
    <label title={option.help}>
      <code>{flag}</code>
      {option.value === null ? (
        <input
          type="checkbox"
          checked={!!given}
          onChange={(event) => set(event.currentTarget.checked && flag)}
        />
      ) : (
        <input
          placeholder={option.value}
          value={given?.slice(flag.length + 1) ?? ""}
          onInput={({ currentTarget: { value } }) => set(value && `${flag}=${value}`)}
        />
      )}
    </label>
  );
}

export function EngineOptions(props: Props) {
  const all = useAnswer<EngineOption[]>("/options").data ?? [];
  const fields = (aboutInlining: boolean) => (
    <div class="fields">
      {all
        .filter(({ name }) => /inlin|measure/.test(name) === aboutInlining)
        .map((option) => (
          <Field {...props} option={option} />
        ))}
    </div>
  );
  return (
    <div class="engine-options">
      {fields(true)}
      <details>
        <summary>Other options</summary>
        {fields(false)}
      </details>
    </div>
  );
}
