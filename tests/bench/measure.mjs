// Running a process for a benchmark, and printing the results.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

function peakMegabytes(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
  } catch {
    return 0; // it has just ended
  }
}

// Gives {output, seconds, megabytes}. Memory is sampled, so its last few milliseconds are missed.
export function measure([program, ...args], options = {}) {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"], ...options });
    let output = "";
    let megabytes = 0;
    const sampler = setInterval(() => (megabytes = Math.max(megabytes, peakMegabytes(child.pid))), 10);
    child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
    child.on("error", reject).on("close", (status, signal) => {
      clearInterval(sampler);
      if (status === 0) resolve({ output, seconds: (performance.now() - start) / 1000, megabytes });
      else reject(new Error(`${program} ${args.join(" ")} ended with ${signal ?? status}\n${output}`));
    });
  });
}

// The run with the median time.
export async function measureMedian(command, runs, options) {
  const results = [];
  while (results.length < runs) results.push(await measure(command, options));
  return results.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

export function geometricMean(numbers) {
  return Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
}

// Prints a Markdown table's header, and returns the function that prints a row.
export function table(...titles) {
  const widths = titles.map((title, column) => Math.max(title.length, column ? 7 : 14));
  const row = (...cells) => {
    const padded = widths.map((width, column) => {
      const cell = String(cells[column] ?? "");
      return column ? cell.padStart(width) : cell.padEnd(width);
    });
    console.log(`| ${padded.join(" | ")} |`);
  };
  row(...titles);
  row(...widths.map((width, column) => "-".repeat(width - 1) + (column ? ":" : "-")));
  return row;
}
