globalThis.evaluated = ["first"];
