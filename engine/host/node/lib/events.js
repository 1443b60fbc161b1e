// EventEmitter. It is a plain function, as libraries call it on objects of their own.
"use strict";

function checkListener(listener) {
  if (typeof listener !== "function")
    throw require("internal/errors").invalidType("listener", "of type function", listener);
}

function EventEmitter() {
  tableOf(this);
}

// Lists in the table are replaced, never edited, so that an emit in progress is not disturbed.
function tableOf(emitter) {
  if (!Object.hasOwn(emitter, "_events") || !emitter._events) {
    emitter._events = Object.create(null);
    emitter._eventsCount = 0;
    emitter._maxListeners ??= undefined;
  }
  return emitter._events;
}

const listOf = (emitter, event) => emitter._events?.[event] ?? [];

function setList(emitter, event, list) {
  const table = tableOf(emitter);
  emitter._eventsCount += (list.length > 0) - (event in table);
  if (list.length > 0) table[event] = list;
  else delete table[event];
}

const original = (listener) => listener.listener ?? listener;

function add(emitter, event, listener, first) {
  checkListener(listener);
  if (emitter._events?.newListener) emitter.emit("newListener", event, original(listener));
  const list = listOf(emitter, event);
  setList(emitter, event, first ? [listener, ...list] : [...list, listener]);
  return emitter;
}

function onlyOnce(emitter, event, listener) {
  checkListener(listener);
  let fired = false;
  function wrapper(...values) {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(event, wrapper);
    return listener.apply(emitter, values);
  }
  wrapper.listener = listener;
  return wrapper;
}

function unhandled(value) {
  if (value instanceof Error) return value;
  const message = `Unhandled error. (${require("internal/inspect").inspect(value)})`;
  return Object.assign(
    require("internal/errors").codedError(Error, "ERR_UNHANDLED_ERROR", message),
    { context: value },
  );
}

Object.assign(EventEmitter.prototype, {
  addListener(event, listener) {
    return add(this, event, listener, false);
  },
  prependListener(event, listener) {
    return add(this, event, listener, true);
  },
  once(event, listener) {
    return this.on(event, onlyOnce(this, event, listener));
  },
  prependOnceListener(event, listener) {
    return this.prependListener(event, onlyOnce(this, event, listener));
  },
  removeListener(event, listener) {
    checkListener(listener);
    const list = listOf(this, event);
    const index = list.findLastIndex((added) => added === listener || added.listener === listener);
    if (index < 0) return this;
    setList(this, event, list.toSpliced(index, 1));
    if (this._events.removeListener) this.emit("removeListener", event, original(list[index]));
    return this;
  },
  removeAllListeners(event) {
    const others = this.eventNames().filter((name) => name !== "removeListener");
    for (const name of event === undefined ? [...others, "removeListener"] : [event]) {
      for (const listener of listOf(this, name).toReversed()) this.removeListener(name, listener);
    }
    return this;
  },
  emit(event, ...values) {
    if (event === "error") this.emit(EventEmitter.errorMonitor, ...values);
    const list = listOf(this, event);
    if (event === "error" && list.length === 0) throw unhandled(values[0]);
    for (let i = 0; i < list.length; i++) list[i].apply(this, values);
    return list.length > 0;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
  listeners(event) {
    return listOf(this, event).map(original);
  },
  rawListeners(event) {
    return [...listOf(this, event)];
  },
  listenerCount(event, listener) {
    return this.listeners(event).filter((added) => !listener || added === listener).length;
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
  setMaxListeners(count) {
    this._maxListeners = count;
    return this;
  },
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

function once(emitter, event) {
  return new Promise((resolve, reject) => {
    const fail = (error) => {
      emitter.removeListener(event, succeed);
      reject(error);
    };
    const succeed = (...values) => {
      emitter.removeListener("error", fail);
      resolve(values);
    };
    emitter.once(event, succeed);
    if (event !== "error") emitter.once("error", fail);
  });
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  defaultMaxListeners: 10,
  errorMonitor: Symbol("events.errorMonitor"),
  getEventListeners: (emitter, event) => emitter.listeners(event),
  listenerCount: (emitter, event) => emitter.listenerCount(event),
  once,
  setMaxListeners: (count, ...emitters) =>
    emitters.forEach((emitter) => emitter.setMaxListeners?.(count)),
});
