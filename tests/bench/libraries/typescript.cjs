// Transpiles half a megabyte of source down to ES5.
const { readFileSync } = require("fs");
const ts = require("typescript");
const digest = require("./digest.cjs");

const source = readFileSync(require.resolve("lodash"), "utf8");
const compilerOptions = { target: ts.ScriptTarget.ES5, module: ts.ModuleKind.CommonJS };
console.log(digest(ts.transpileModule(source, { compilerOptions }).outputText));
