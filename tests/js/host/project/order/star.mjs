export * from "./starred.cjs";
