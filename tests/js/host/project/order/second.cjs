evaluated.push("second");
exports.place = evaluated.length;
