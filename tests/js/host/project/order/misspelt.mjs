export { absent } from "./empty.cjs";
