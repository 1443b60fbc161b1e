// A watch stands for a fact that caches and optimized code rely on. Once invalid it stays so; its
// owner makes a new one when asked again.
#pragma once

#include "object/key.h"
#include "object/value_array.h"

struct Watch {
  Cell cell;
  ValueList dependents; // watches that fall with this one
  void *owner;          // any cell, for the callback
  // May be NULL. Runs amid a change to the heap, so it must not run JavaScript.
  void (*on_invalid)(Watch *watch, const char *cause);
  bool valid;
};

// For facts that cannot change. It lies outside the heap.
extern Watch watch_always_valid;

Watch *watch_new(void);
void watch_add_dependent(Watch *watch, Watch *dependent);
// Takes NULL too. `cause` is a phrase such as "the global `limit` changed".
void watch_invalidate(Watch *watch, const char *cause);
// The same, with a cause that has a key's name in the middle.
void watch_invalidate_because(Watch *watch, const char *before, Key key, const char *after);
