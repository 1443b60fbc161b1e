/** A regular expression that ignores case. Text that is not one, or not yet, matches itself. */
export function compilePattern(text: string): RegExp {
  try {
    return new RegExp(text, "i");
  } catch {
    return new RegExp(text.replace(/[^\w\s]/g, "\\$&"), "i");
  }
}
