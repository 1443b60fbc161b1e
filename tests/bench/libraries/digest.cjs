// A short line that stands for a long result, so that two engines' outputs can be compared.
module.exports = function digest(data) {
  let hash = 0x811c9dc5;
  const isText = typeof data === "string";
  for (let i = 0; i < data.length; i++)
    hash = Math.imul(hash ^ (isText ? data.charCodeAt(i) : data[i]), 0x01000193);
  return `${data.length} ${(hash >>> 0).toString(16)}`;
};
