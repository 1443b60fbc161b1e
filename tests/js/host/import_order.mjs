// CommonJS imports run in their turn among ES modules.
import "../harness.js";
import "./project/order/first.mjs";
import second, { place } from "./project/order/second.cjs";
import * as third from "./project/order/third.cjs";

assertDeepEquals(evaluated, ["first", "second", "third"]);
assertDeepEquals([place, second.place, third.place], [2, 2, 3]);
assertDeepEquals(Object.keys(third), ["default", "place"]);
assertEquals((await import("./project/order/star.mjs")).size, 4);
const failure = await import("./project/order/misspelt.mjs").catch((error) => error);
assertTrue(failure instanceof SyntaxError && failure.message.endsWith("export named 'absent'"));
