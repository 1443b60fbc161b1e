evaluated.push("third");
exports.place = evaluated.length;
