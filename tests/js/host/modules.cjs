require("../harness.js");
const project = require("./project");

assertEquals(require.main, module);
assertEquals(require("./project/main.js"), project);
assertEquals(project.load("plain"), "plain's index");
assertEquals(project.load("mapped"), "required");
assertEquals(project.load("mapped/parts/piece"), "piece");
assertEquals(project.load("#settings").size, 3);
assertEquals(assertThrows(() => project.load("mapped/lib/piece.js")).code, "ERR_PACKAGE_PATH_NOT_EXPORTED");
assertEquals(assertThrows(() => require("./absent")).code, "MODULE_NOT_FOUND");
