import { useLayoutEffect, useState } from "preact/hooks";
import { cached, load, revision, type Parser } from "./client";

export interface Answer<T> {
  data?: T;
  /** The last data that arrived, though it may be of another path. */
  latest?: T;
  error?: string;
}

/** The answer for a path, once it has come. Without a path, or until `now`, nothing is asked for. */
export function useAnswer<T>(path: string | null, parse?: Parser<T>, now = true): Answer<T> {
  const [state, setState] = useState<{ path?: string; data?: T; error?: string }>({});
  useLayoutEffect(() => {
    if (path === null || !now) return;
    let wanted = true;
    load(path, parse).then(
      (data) => wanted && setState({ path, data }),
      (error: Error) => wanted && setState({ path, error: error.message }),
    );
    return () => void (wanted = false);
  }, [path, now, revision.value]);
  if (path === null) return {};
  const current = state.path === path ? state : {};
  const data = cached<T>(path) ?? current.data;
  return { data, latest: data ?? state.data, error: current.error };
}
