// Groups, sorts, merges and formats a table of orders.
const _ = require("lodash");
const digest = require("./digest.cjs");

const orders = _.times(30000, (id) => ({
  id,
  customer: { name: `customer number ${(id * 7919) % 1013}`, region: "nesw"[id % 4] },
  items: _.times(1 + (id % 4), (line) => ({ sku: `S${(id * 31 + line) % 257}`, price: (id % 97) + line / 4 })),
}));
const line = _.template("<%= name %>: <%- total.toFixed(2) %>");

const report = _(_.cloneDeep(orders))
  .groupBy("customer.name")
  .map((own, name) => ({ name: _.startCase(name), total: _.sumBy(_.flatMap(own, "items"), "price") }))
  .orderBy(["total", "name"], ["desc", "asc"])
  .map(line)
  .value();
const merged = orders.reduce((all, order) => _.merge(all, { [order.customer.region]: order }), {});
const skus = _.countBy(_.flatMap(_.uniqBy(orders, (order) => order.id % 9001), "items"), "sku");

console.log(digest(report.join("\n")), _.isEqual(orders, _.cloneDeep(orders)));
console.log(digest(JSON.stringify([merged, skus, _.sortBy(orders, "customer.name").slice(0, 50)])));
