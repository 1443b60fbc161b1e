// How util.inspect breaks an object's entries into lines and columns.
"use strict";

const stripStyles = (text) => text.replace(/\u001b\[[\d;?]*[ -/]*[@-~]/g, "");

const invisible = /[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;
const doubleWidth =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

// The columns that the text takes in a terminal.
function displayWidth(text) {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const character of stripStyles(text).normalize()) {
    if (!invisible.test(character)) width += doubleWidth.test(character) ? 2 : 1;
  }
  return width;
}

const SEPARATOR_WIDTH = 2;

// Aims at a square block, taking a character to be 2.5 times as high as wide. Short entries among
// long ones earn more columns.
function countColumns(state, widths, entryCount) {
  const total = widths.reduce((sum, width) => sum + width + SEPARATOR_WIDTH, 0);
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const cell = widest + SEPARATOR_WIDTH;
  const evenEnough = total / cell > 5 || widest <= 6;
  if (cell * 3 + state.indentation >= state.breakLength || !evenEnough) return 1;
  const weighted = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(2.5 * weighted * widths.length) / weighted);
  const fitting = Math.floor((state.breakLength - state.indentation) / cell);
  return Math.min(square, fitting, state.compact * 4, 15);
}

// Joins an array's entries into rows. An entry past the limit of items keeps a row of its own.
function arrangeInColumns(state, entries, alignRight) {
  const cells = entries.length > state.maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = cells.map(displayWidth);
  const columns = countColumns(state, widths, entries.length);
  if (columns <= 1) return entries;
  const columnWidths = new Array(columns).fill(0);
  widths.forEach((width, i) => {
    columnWidths[i % columns] = Math.max(columnWidths[i % columns], width);
  });
  const rows = [];
  cells.forEach((cell, i) => {
    const padding = " ".repeat(columnWidths[i % columns] - widths[i]);
    const endsRow = i % columns === columns - 1 || i === cells.length - 1;
    if (i % columns === 0) rows.push("");
    if (alignRight) rows[rows.length - 1] += endsRow ? padding + cell : `${padding}${cell}, `;
    else rows[rows.length - 1] += endsRow ? cell : `${cell}, ${padding}`;
  });
  return rows.concat(entries.slice(cells.length));
}

function fitsOnLine(state, entries, taken) {
  let length = taken + entries.length;
  for (const entry of entries) length += (state.colors ? stripStyles(entry) : entry).length;
  return length <= state.breakLength;
}

function joinTightly(state, { base, open, close }, entries) {
  if (!base.includes("\n") && fitsOnLine(state, entries, 0)) {
    return `${open}${base && ` ${base}`} ${entries.join(", ")} ${close}`;
  }
  const indent = `\n${" ".repeat(state.indentation)}  `;
  const first = !base && open.length === 1 ? " " : `${base && ` ${base}`}${indent}`;
  return `${open}${first}${entries.join(`,${indent}`)} ${close}`;
}

// `levelsInside` is how far the last object that was printed lies below this one.
function joinEntries(state, frame, entries, levelsInside) {
  if (state.compact === true) return joinTightly(state, frame, entries);
  const { base, open, close } = frame;
  const head = base ? `${base} ${open}` : open;
  const inColumns = state.compact >= 1 && frame.isList && entries.length > 6;
  const lines = inColumns
    ? arrangeInColumns(state, entries, frame.holdsNumbers(entries.length))
    : entries;
  if (levelsInside < state.compact && lines.length === entries.length) {
    const taken = lines.length + state.indentation + open.length + base.length + 10;
    const line = fitsOnLine(state, lines, taken) && `${head} ${lines.join(", ")} ${close}`;
    if (line && !line.includes("\n")) return line;
  }
  const indent = `\n${" ".repeat(state.indentation)}`;
  return `${head}${indent}  ${lines.join(`,${indent}  `)}${indent}${close}`;
}

module.exports = { displayWidth, joinEntries, stripStyles };
