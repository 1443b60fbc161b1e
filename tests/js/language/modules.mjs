// Live bindings, cycles, namespaces, top-level await and import().
import "../harness.js";
import * as counter from "./modules/counter.mjs";
import { count, increment, seenInCycle } from "./modules/counter.mjs";
import settings from "./modules/settings.json" with { type: "json" };

export function hoisted() { return "hoisted"; }
export const late = 1;

assertDeepEquals(seenInCycle, ["hoisted", "ReferenceError", "ReferenceError"]);
assertEquals(count, 10);
increment();
assertDeepEquals([count, counter.count, settings.step], [11, 11, 1]);
assertThrows(() => (count = 0), TypeError);
assertThrows(() => (counter.count = 0), TypeError);
assertDeepEquals(Object.keys(counter), ["count", "increment", "seenInCycle", "self"]);
assertDeepEquals([counter.self === counter, counter.absent, counter["count"]], [true, undefined, 11]);
assertEquals((await import("./modules/settings.json", { with: { type: "json" } })).default, settings);

const failure = await import("./modules/bad_import.mjs").catch((error) => error);
assertEquals(failure.message, "The requested module './counter.mjs' does not provide an export named 'absent'");
assertTrue(import.meta.url.endsWith("/modules.mjs"));
