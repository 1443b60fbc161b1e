const messageOf = (action) => assertThrows(action).message;
const shop = { cart: {} };

assertEquals(messageOf(() => shop.cart.add(1)), "shop.cart.add is not a function");
assertEquals(messageOf(() => shop.cart[shop.key]()), "shop.cart[shop.key] is not a function");
assertEquals(messageOf(() => new shop[shop.key]()), "shop[shop.key] is not a constructor");
assertEquals(messageOf(() => [...shop.valueOf(1, [2]).pay()]), "shop.valueOf(...).pay is not a function");
assertEquals(messageOf(() => shop?.pay()), "shop?.pay is not a function");
assertEquals(messageOf(() => (0, shop.pay)()), "(0, shop.pay) is not a function");
assertEquals(messageOf(() => shop.valueOf()
  .pay()), "shop.valueOf(...).pay is not a function");
assertEquals(messageOf(() => new shop.Cart()), "shop.Cart is not a constructor");
assertEquals(messageOf(() => shop.till.total), "Cannot read properties of undefined (reading 'total')");
assertEquals(messageOf(() => (shop.till[0] = 1)), "Cannot set properties of undefined (setting '0')");

function recurse(depth) {
  return recurse(depth + 1) + 1;
}
assertEquals(messageOf(() => recurse(0)), "Maximum call stack size exceeded");

function inner(shouldThrow) {
  if (shouldThrow) throw new RangeError("deep");
}
function outer(shouldThrow) {
  inner(shouldThrow);
}
for (let i = 0; i < 100000; i++) outer(false);
const lines = assertThrows(() => outer(true)).stack.split("\n");
assertDeepEquals(
  lines.slice(0, 3).map((line) => line.replace(/\(.*errors\.js:\d+/, "(")),
  ["RangeError: deep", "    at inner (:26)", "    at outer (:3)"],
);

class Refusal extends Error {
  get name() {
    return "Refused";
  }
}
assertEquals(new Refusal("no").stack.split("\n")[0], "Refused: no");

// Packages find the file of their caller in this way.
Error.prepareStackTrace = (error, sites) => sites;
const [site] = assertThrows(() => outer(true)).stack;
Error.prepareStackTrace = undefined;
assertDeepEquals([site.getFunctionName(), site.getColumnNumber()], ["inner", 26]);
assertEquals(`    at ${site}`, lines[1]);
assertTrue(lines[1].includes(site.getFileName() + ":" + site.getLineNumber()));
