import { hoisted, late } from "../modules.mjs";
import * as main from "../modules.mjs";
export * as self from "./counter.mjs";

export let count = await Promise.resolve(10);
export const increment = () => count++;
export const seenInCycle = [hoisted(), assertThrows(() => late).name, assertThrows(() => main.late).name];
