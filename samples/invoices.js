// A program that is slower than it should be. docs/first-investigation.md finds out why.
function parseLine(fields) {
  const line = {};
  for (const [name, value] of fields) line[name] = value;
  return line;
}

function lineTotal(line) {
  return line.quantity * line.cents - line.discount;
}

function invoiceTotal(lines) {
  let total = 0;
  for (let i = 0; i < lines.length; i++) total += lineTotal(lines[i]);
  return total;
}

// Each supplier sends the same columns in an order of its own.
const suppliers = [
  ["quantity", "cents", "discount"],
  ["cents", "quantity", "discount"],
  ["discount", "quantity", "cents"],
  ["quantity", "discount", "cents"],
  ["cents", "discount", "quantity"],
  ["discount", "cents", "quantity"],
];

function audit(columns) {
  const lines = [];
  for (let i = 0; i < 200; i++) {
    const values = { quantity: 1 + (i % 5), cents: 100 + i, discount: i % 7 };
    lines.push(parseLine(columns.map((name) => [name, values[name]])));
  }
  let total = 0;
  for (let day = 0; day < 20000; day++) total = invoiceTotal(lines);
  return total;
}

console.log(suppliers.map(audit).join(" "));
