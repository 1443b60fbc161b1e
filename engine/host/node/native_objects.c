// What inspecting, comparing and cloning need to know about objects and the language does not tell.
#include "builtins/collections/collection.h"
#include "host/node/library.h"
#include "runtime/promise.h"

// Such as "Map" or "Uint8Array"; "" for a primitive.
BUILTIN(class_of) {
  const char *name = is_object(ARG(0)) ? shape_of(as_cell(argv[0]))->class->name : "";
  return value_of(string_intern_chars(chars_of_ascii(name)));
}

BUILTIN(function_kind) {
  if (!is_function(ARG(0))) return is_callable(ARG(0)) ? STRING("Function") : STRING("");
  uint32_t flags = as_function(argv[0])->shared->flags;
  if (flags & FUNCTION_CLASS) return STRING("class");
  if (flags & FUNCTION_GENERATOR)
    return flags & FUNCTION_ASYNC ? STRING("AsyncGeneratorFunction") : STRING("GeneratorFunction");
  return flags & FUNCTION_ASYNC ? STRING("AsyncFunction") : STRING("Function");
}

BUILTIN(unwrap) { return unwrap_primitive(ARG(0)); }

// [target, handler], both null once revoked; undefined for anything else.
BUILTIN(proxy_parts) {
  if (!is_proxy(ARG(0))) return VALUE_UNDEFINED;
  const Proxy *proxy = as_pointer(argv[0]);
  return entry_new(value_or_null(proxy->handler ? proxy->target : NULL),
                   value_or_null(proxy->handler));
}

BUILTIN(promise_state) {
  if (!is_promise(ARG(0))) return VALUE_UNDEFINED;
  const Promise *promise = as_pointer(argv[0]);
  if (promise->state == PROMISE_PENDING) return entry_new(STRING("pending"), VALUE_UNDEFINED);
  return entry_new(promise->state == PROMISE_REJECTED ? STRING("rejected") : STRING("fulfilled"),
                   promise->result);
}

// The own keys of an array or typed array that are no indices, in time that does not depend on its
// length.
BUILTIN(named_keys) {
  const Shape *shape = shape_of(TRY_OBJECT(ARG(0)));
  Array *keys = array_new(0);
  if (is_array(argv[0])) array_append(keys, STRING("length"));
  for (int symbols = 0; symbols <= 1; symbols++) {
    for (uint32_t slot = 0; slot < shape->property_count; slot++) {
      Key key = shape_key(shape, slot);
      if (key.bits && !key_is_index(key) && !key_is_private(key) && key_is_symbol(key) == symbols)
        array_append(keys, key_to_value(key));
    }
  }
  return value_of(keys);
}

// [a copy of a Map's or Set's iterator, whether it yields entries]
BUILTIN(copy_iterator) {
  bool of_map = is_instance(ARG(0), &map_iterator_class);
  if (!of_map && !is_instance(ARG(0), &set_iterator_class)) return VALUE_UNDEFINED;
  const CollectionIterator *original = as_pointer(argv[0]);
  CollectionIterator *copy =
      object_new_of_class(shape_of(original)->class, of_map ? vm.intrinsics.map_iterator_prototype
                                                            : vm.intrinsics.set_iterator_prototype);
  copy->collection = original->collection;
  copy->cursor = original->cursor;
  copy->kind = original->kind;
  return entry_new(value_of(copy), value_from_bool(copy->kind == ITERATE_ENTRIES));
}

const Member native_objects[] = {
    METHOD("copyIterator", copy_iterator, 1),
    METHOD("classOf", class_of, 1),
    METHOD("functionKind", function_kind, 1),
    METHOD("namedKeys", named_keys, 1),
    METHOD("promiseState", promise_state, 1),
    METHOD("proxyParts", proxy_parts, 1),
    METHOD("unwrap", unwrap, 1),
    {0},
};
