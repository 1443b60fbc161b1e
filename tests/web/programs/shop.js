// A program with one of everything that the viewer shows.
function price(item) {
  return item.cost * item.count;
}

function withTax(item) {
  return price(item) + 3;
}

function audit(sum) {
  return sum > 0 ? sum - 1 : 0;
}

function total(items) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) {
    sum += withTax(items[i]);
    if (i % 2) sum = audit(sum);
  }
  const receipt = { sum, label: "<b>total</b>" };
  return receipt.sum;
}

const items = [1, 2, 3, 4].map((count) => ({ cost: 5, count }));
for (let i = 0; i < 20000; i++) total(items);
items[0] = { count: 1, cost: 5 };
for (let i = 0; i < 20000; i++) total(items);
console.log("total", total(items));
