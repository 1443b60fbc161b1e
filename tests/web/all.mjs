// The suites share a browser, so they run in one process.
import { after } from "node:test";
import { close } from "./session.mjs";
import "./drawing.mjs";
import "./panels.mjs";
import "./pages.mjs";
import "./opening.mjs";
import "./accessibility.mjs";

after(close);
