// The error that the web's APIs throw.
"use strict";

const codes = {
  __proto__: null,
  InvalidCharacterError: 5,
  NotSupportedError: 9,
  SyntaxError: 12,
  AbortError: 20,
  TimeoutError: 23,
  DataCloneError: 25,
};

module.exports = class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    Object.defineProperty(this, "name", { value: `${name}`, writable: true, configurable: true });
  }

  get code() {
    return codes[this.name] ?? 0;
  }
};
