// Property access through caches. One lookup yields a PropertyAccess, which caches keep and the
// optimizer reads.
#pragma once

#include "object/feedback.h"
#include "runtime/errors.h"

typedef enum {
  ACCESS_MODE_LOAD,
  ACCESS_MODE_STORE_SLOPPY,
  ACCESS_MODE_STORE_STRICT,
  ACCESS_MODE_DEFINE, // CreateDataPropertyOrThrow, as in literals and class fields
} AccessMode;
// With a private symbol as key, loads and stores throw if it is absent, and a define if it is not.

// Never NULL, and runs no JavaScript. `shape` may be that of strings, symbols or BigInts, or
// number_shape() or boolean_shape(). `receiver` has that shape, or is the hole if it is not known.
// `key` is KEY_NONE for elements, and is never an index.
PropertyAccess *access_lookup(Shape *shape, Value receiver, Key key, AccessMode mode);
// Stand-ins for the primitives that are no cells.
Shape *number_shape(void);
Shape *boolean_shape(void);

// The complete operations. They consult and update `cache`, a slot of `vector`.
MUST_USE Value cache_load(Value receiver, Key key, InlineCache *cache, FeedbackVector *vector);
MUST_USE Value cache_load_super(Value base, Key key, Value receiver, InlineCache *cache,
                                FeedbackVector *vector);
MUST_USE Value cache_store(Value receiver, Key key, Value value, InlineCache *cache,
                           FeedbackVector *vector, AccessMode mode);
MUST_USE Value cache_load_keyed(Value receiver, Value key, InlineCache *cache,
                                FeedbackVector *vector);
MUST_USE Value cache_store_keyed(Value receiver, Value key, Value value, InlineCache *cache,
                                 FeedbackVector *vector, AccessMode mode);
// `key in object`. Its cache holds what a keyed load's would.
MUST_USE Value cache_has(Value key, Value object, InlineCache *cache, FeedbackVector *vector);
MUST_USE Value cache_load_global(Key name, GlobalCache *cache, FeedbackVector *vector,
                                 bool inside_typeof);
MUST_USE Value cache_store_global(Key name, Value value, GlobalCache *cache, FeedbackVector *vector,
                                  bool strict);

// The same without a cache of their own: for megamorphic sites, and for natives' hot paths.
MUST_USE Value load_megamorphic(Value receiver, Key key);
MUST_USE Value store_megamorphic(Value receiver, Key key, Value value, AccessMode mode);
MUST_USE Value has_megamorphic(Object *object, Key key);
MUST_USE Value load_keyed_megamorphic(Value receiver, Value key);
MUST_USE Value store_keyed_megamorphic(Value receiver, Value key, Value value, AccessMode mode);

void megamorphic_init(void);

// The Binding that a global name resolves to; NULL if it is no plain variable.
struct Binding *global_binding(Key name);
// Adds a script's let, const or class, uninitialized, shadowing the global object's property.
struct Binding *global_declare_lexical(Key name, bool read_only);
