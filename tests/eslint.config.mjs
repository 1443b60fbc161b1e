// ESLint for all JavaScript and TypeScript in the repository. `make lint` runs it from the root.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  // The programs in tests/js are the engine's input. They misuse the language on purpose, and
  // many have syntax that only the engine knows, such as %OptimizeFunctionOnNextCall.
  { ignores: ["build*/", "tests/js/*/", "tests/js/harness.js", "tests/web/programs/"] },
  js.configs.recommended,
  { files: ["**/*.{js,cjs,mjs}"], languageOptions: { globals: globals.node } },
  { files: ["**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["tests/web/**", "tests/bench/viewer.mjs"], languageOptions: { globals: globals.browser } },
  // These are the engine's input too, and run with other scripts around them.
  { files: ["tests/bench/*/**"], rules: { "no-with": "off", "no-undef": "off", "no-unused-vars": "off" } },
  { files: ["tests/differential/prelude.js"], rules: { "no-unused-vars": ["error", { vars: "local" }] }, languageOptions: { sourceType: "script" } },
  // console.log escapes control characters, and so has to match them.
  { files: ["engine/**"], rules: { "no-control-regex": "off" } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.{ts,tsx}"] })),
];
