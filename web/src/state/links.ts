// Addresses of the things that other pages point at.
import { compilationPath, passPath, tracePath } from "../api/client";
import type { Call, Deopt, Place } from "../api/types";
import { link } from "./route";

export const placeQuery = (place: Pick<Place, "source" | "offset">) =>
  place.source === null || place.offset === null ? undefined : `${place.source}:${place.offset}`;

/** With no pass named, the graph page picks one that shows the call. */
export const callLink = (trace: string, call: Call) =>
  link(compilationPath(trace, call.compilation), { site: call.site });

export function guardLink(trace: string, deopt: Deopt): string | undefined {
  const { compilation, guard } = deopt;
  if (compilation === null) return undefined;
  if (!guard) return link(compilationPath(trace, compilation), { at: placeQuery(deopt) });
  return link(passPath(trace, compilation, guard.pass), { node: guard.node });
}

export const sourceLink = (trace: string, place: Place) =>
  place.source === null
    ? undefined
    : link(`${tracePath(trace)}/sources/${place.source}`, { offset: place.offset });
