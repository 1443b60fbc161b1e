import "../harness.js";
import project, { load } from "./project/main.js";
import settings from "./project/settings.json" with { type: "json" };

assertEquals(load, project.load);
assertEquals(settings.size, 3);
assertEquals((await project.loadLater("mapped")).default, "imported");
assertTrue(import.meta.url.startsWith("file:///") && import.meta.filename.endsWith("/modules.mjs"));
