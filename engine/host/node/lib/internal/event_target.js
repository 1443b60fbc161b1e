// The web's events, without a tree to travel through, and AbortController.
"use strict";

let dispatch;

class Event {
  #target = null;
  #prevented = false;
  #stopped = false;

  static {
    dispatch = (event, target, listeners) => {
      event.#target = target;
      for (const listener of listeners) if (!event.#stopped) listener(event);
      event.#stopped = false;
    };
  }

  constructor(type, options = undefined) {
    this.type = `${type}`;
    this.bubbles = Boolean(options?.bubbles);
    this.cancelable = Boolean(options?.cancelable);
  }

  get target() {
    return this.#target;
  }

  get currentTarget() {
    return this.#target;
  }

  get defaultPrevented() {
    return this.#prevented;
  }

  preventDefault() {
    this.#prevented = this.cancelable;
  }

  stopPropagation() {}

  stopImmediatePropagation() {
    this.#stopped = true;
  }
}

class CustomEvent extends Event {
  constructor(type, options = undefined) {
    super(type, options);
    this.detail = options?.detail ?? null;
  }
}

// A listener's exception is uncaught, but does not stop the other listeners.
function notify(target, listener, event) {
  try {
    if (typeof listener === "function") listener.call(target, event);
    else listener.handleEvent(event);
  } catch (error) {
    process.nextTick(() => {
      throw error;
    });
  }
}

class EventTarget {
  #listeners = new Map(); // by type, a map from each listener to the function that runs it

  addEventListener(type, listener, options = undefined) {
    if (!this.#listeners.has(type)) this.#listeners.set(type, new Map());
    const listeners = this.#listeners.get(type);
    if (!listener || listeners.has(listener) || options?.signal?.aborted) return;
    options?.signal?.addEventListener("abort", () => listeners.delete(listener));
    listeners.set(listener, (event) => {
      if (!listeners.has(listener)) return;
      if (options?.once) listeners.delete(listener);
      notify(this, listener, event);
    });
  }

  removeEventListener(type, listener) {
    this.#listeners.get(type)?.delete(listener);
  }

  dispatchEvent(event) {
    dispatch(event, this, [...(this.#listeners.get(event.type)?.values() ?? [])]);
    return !event.defaultPrevented;
  }
}

function abort(signal, reason = new DOMException("This operation was aborted", "AbortError")) {
  if (signal.aborted) return signal;
  Object.assign(signal, { aborted: true, reason });
  signal.dispatchEvent(new Event("abort"));
  return signal;
}

class AbortSignal extends EventTarget {
  aborted = false;
  reason;
  onabort = null;

  constructor() {
    super();
    this.addEventListener("abort", (event) => this.onabort?.(event));
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  static abort(reason) {
    return abort(new AbortSignal(), reason);
  }

  static timeout(delay) {
    const signal = new AbortSignal();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    setTimeout(abort, delay, signal, reason).unref();
    return signal;
  }

  static any(sources) {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) return abort(signal, source.reason);
      source.addEventListener("abort", () => abort(signal, source.reason));
    }
    return signal;
  }
}

class AbortController {
  signal = new AbortSignal();

  abort(reason) {
    abort(this.signal, reason);
  }
}

module.exports = { AbortController, AbortSignal, CustomEvent, Event, EventTarget };
