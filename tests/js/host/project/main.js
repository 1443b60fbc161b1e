exports.load = (name) => require(name);
exports.loadLater = (name) => import(name);
