// Changing an object's shape: what the storage of elements needs beyond object.h.
#pragma once

#include "object/object.h"

// Adds a property that the object lacks, whatever its key, as an entry of its shape.
void object_add_entry(Object *object, Key key, Value value, PropertyFlags flags);
// The object's own shape, made unique and free to edit. `key`, or KEY_NONE, and `event` tell
// watchers what happened.
Shape *object_edit_shape(Object *object, Key key, const char *event);
// Closes the gaps that removals left in a unique shape.
void object_compact(Object *object);

// Whether dense storage is still worth its room once it has grown to hold `index`.
bool elements_should_stay_dense(const Object *object, uint32_t index);
// Stores the element densely if that is fitting, and makes the object sparse if not.
bool elements_try_put(Object *object, uint32_t index, Value value, PropertyFlags flags);
// Goes back to dense elements if the object has filled up with ordinary ones.
void elements_try_make_dense(Object *object);
