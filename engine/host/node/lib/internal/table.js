// The text of console.table.
"use strict";
const { inspect } = require("internal/inspect");
const { displayWidth } = require("internal/layout");
const { isMap, isSet } = require("internal/types");

function show(value) {
  const isLarge =
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

// Each column is its heading followed by its cells, with holes for empty ones.
function draw(columns) {
  const widths = columns.map((cells) =>
    cells.reduce((most, cell) => Math.max(most, displayWidth(cell)), 0),
  );
  const rule = (left, middle, right) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const pad = (cell, width) => cell + " ".repeat(width - displayWidth(cell));
  const [head, ...body] = columns[0].map(
    (_, row) => `│ ${columns.map((cells, i) => pad(cells[row] ?? "", widths[i])).join(" │ ")} │`,
  );
  return [rule("┌", "┬", "┐"), head, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n");
}

function collectionColumns(data) {
  const values = ["Values", ...Array.from(data.values(), show)];
  const index = values.map((_, row) => (row ? show(row - 1) : "(iteration index)"));
  return isMap(data) ? [index, ["Key", ...Array.from(data.keys(), show)], values] : [index, values];
}

function objectColumns(data, wanted) {
  const names = Object.keys(data);
  const byKey = Object.create(null);
  const values = ["Values"];
  names.forEach((name, row) => {
    const item = data[name];
    const isPrimitive = Object(item) !== item;
    if (isPrimitive && !wanted) values[row + 1] = show(item);
    for (const key of wanted ?? (isPrimitive ? [] : Object.keys(item))) {
      byKey[key] ??= [String(key)];
      if (!isPrimitive && Object.hasOwn(item, key)) byKey[key][row + 1] = show(item[key]);
    }
  });
  return [["(index)", ...names], ...Object.values(byKey), ...(values.length > 1 ? [values] : [])];
}

exports.formatTable = (data, wanted) =>
  draw(isMap(data) || isSet(data) ? collectionColumns(data) : objectColumns(data, wanted));
