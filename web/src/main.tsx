import { render } from "preact";
import { followServerEvents } from "./api/client";
import { installInks } from "./drawing/inks";
import { App } from "./shell/App";
import "./styles/index.css";

installInks();
followServerEvents();
render(
  <App />,
  document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })),
);
