// ArrayBuffer and SharedArrayBuffer. With one thread, the second is the first without detaching.
#include "builtins/binary/binary.h"
#include "builtins/install.h"

enum { LARGEST_IN_HEAP = 8192, FIXED_LENGTH = -1 };
enum { PLAIN, SHARED };          // variants
enum { BUFFER_OWNS_MEMORY = 2 }; // in cell.flags: `data` is from calloc

const ObjectClass array_buffer_class = {CLASS_LAYOUT("ArrayBuffer", ArrayBuffer, data)};
const ObjectClass shared_array_buffer_class = {
    CLASS_LAYOUT("SharedArrayBuffer", ArrayBuffer, data)};

static struct {
  Object *shared_prototype, *shared_constructor;
  Shape *plain_shape;
} roots;

#define THIS_BUFFER()                                                                              \
  THIS(ArrayBuffer, VARIANT == SHARED ? &shared_array_buffer_class : &array_buffer_class)

// Memory

static void release_memory(void *cell) {
  ArrayBuffer *buffer = cell;
  if (buffer->object.cell.flags & BUFFER_OWNS_MEMORY) free(buffer->data);
  buffer->object.cell.flags &= ~BUFFER_OWNS_MEMORY;
}

static void own_memory(ArrayBuffer *buffer) {
  buffer->object.cell.flags |= BUFFER_OWNS_MEMORY;
  heap_add_finalizer(buffer, release_memory);
}

// A resizable buffer gets all that it may grow to, as untouched pages, so that it never moves.
static Value allocate_memory(ArrayBuffer *buffer, int64_t length, int64_t max_length) {
  int64_t room = MAX(length, max_length);
  if (room <= LARGEST_IN_HEAP) {
    buffer->data = scratch_new((size_t)room);
  } else {
    buffer->data =
        room <= MAX_BYTE_LENGTH + 2 && length <= MAX_BYTE_LENGTH ? calloc(1, (size_t)room) : NULL;
    if (!buffer->data) return throw_range_error("Array buffer allocation failed");
    own_memory(buffer);
    heap_add_external_bytes((size_t)length);
  }
  buffer->byte_length = (size_t)length;
  buffer->max_byte_length = (size_t)room;
  buffer->resizable = max_length != FIXED_LENGTH;
  return value_of(buffer);
}

Value array_buffer_new(int64_t byte_length) {
  return allocate_memory(object_allocate(roots.plain_shape), byte_length, FIXED_LENGTH);
}

void array_buffer_detach(ArrayBuffer *buffer) {
  watch_invalidate(vm.no_detached_buffers, "an ArrayBuffer was detached");
  release_memory(buffer);
  buffer->data = NULL;
  buffer->byte_length = buffer->max_byte_length = 0;
  buffer->detached = true;
}

Value throw_detached(const Function *callee) {
  const SharedFunction *shared = callee->shared;
  bool is_method = strcmp(shared->owner, "globalThis") != 0;
  return throw_type_error("Cannot perform %s%s%s on a detached or out-of-bounds ArrayBuffer",
                          is_method ? shared->owner : "", is_method ? "." : "",
                          string_to_utf8(shared->name, NULL));
}

// The constructors

static Value max_length_option(Value options) {
  Value wanted =
      is_object(options) ? TRY(value_get(options, KEY("maxByteLength"))) : VALUE_UNDEFINED;
  return is_undefined(wanted) ? value_from_int32(FIXED_LENGTH)
                              : to_index(wanted, "Invalid array buffer max length");
}

BUILTIN(buffer_construct) {
  TRY(require_new(callee, new_target));
  int64_t length = TRY_INT64(to_index(ARG(0), "Array buffer allocation failed"));
  int64_t max_length = TRY_INT64(max_length_option(ARG(1)));
  if (max_length != FIXED_LENGTH && length > max_length)
    return throw_range_error("Invalid array buffer max length");
  ArrayBuffer *buffer = as_pointer(TRY(
      VARIANT == SHARED
          ? object_from_constructor(new_target, &shared_array_buffer_class, roots.shared_prototype)
          : object_from_constructor(new_target, &array_buffer_class,
                                    vm.intrinsics.array_buffer_prototype)));
  buffer->shared = VARIANT == SHARED;
  return allocate_memory(buffer, length, max_length);
}

BUILTIN(buffer_is_view) {
  return value_from_bool(is_typed_array(ARG(0)) || is_instance(ARG(0), &data_view_class));
}

// The prototypes

BUILTIN(buffer_byte_length) { return value_from_int64((int64_t)THIS_BUFFER()->byte_length); }
BUILTIN(buffer_max_byte_length) {
  return value_from_int64((int64_t)THIS_BUFFER()->max_byte_length);
}
BUILTIN(buffer_resizable) { return value_from_bool(THIS_BUFFER()->resizable); }
BUILTIN(buffer_detached) { return value_from_bool(THIS_BUFFER()->detached); }

static Value construct_for_slice(const Function *callee, ArrayBuffer *buffer, int64_t length) {
  Object *fallback = buffer->shared ? roots.shared_constructor : vm.intrinsics.array_buffer;
  Value constructor = TRY(species_constructor(&buffer->object, fallback));
  Value this = TRY(construct(constructor, ARGUMENTS(value_from_int64(length)), constructor));
  const ArrayBuffer *result = THIS_BUFFER();
  if (result->detached) return throw_detached(callee);
  if (result == buffer)
    return throw_type_error("ArrayBuffer subclass returned this from species constructor");
  if (result->byte_length < (size_t)length)
    return throw_type_error("ArrayBuffer subclass returned too small a buffer");
  return this;
}

BUILTIN(buffer_slice) {
  ArrayBuffer *buffer = THIS_BUFFER();
  if (buffer->detached) return throw_detached(callee);
  int64_t length = (int64_t)buffer->byte_length;
  int64_t start = TRY_POSITION(ARG(0), length, 0), end = TRY_POSITION(ARG(1), length, length);
  ArrayBuffer *result = as_pointer(TRY(construct_for_slice(callee, buffer, MAX(end - start, 0))));
  if (buffer->detached) return throw_detached(callee);
  end = MIN(end, (int64_t)buffer->byte_length);
  if (start < end) memcpy(result->data, buffer->data + start, (size_t)(end - start));
  return value_of(result);
}

BUILTIN(buffer_resize) {
  ArrayBuffer *buffer = THIS_BUFFER();
  if (!buffer->resizable) return throw_wrong_receiver(callee, this);
  size_t length = (size_t)TRY_INT64(to_index(ARG(0), "Invalid length parameter"));
  if (buffer->detached) return throw_detached(callee);
  if (length > MIN(buffer->max_byte_length, (size_t)MAX_BYTE_LENGTH) ||
      (buffer->shared && length < buffer->byte_length))
    return throw_range_error("Invalid length parameter");
  if (length < buffer->byte_length)
    memset(buffer->data + length, 0, buffer->byte_length - length);
  else
    heap_add_external_bytes(length - buffer->byte_length);
  buffer->byte_length = length;
  return VALUE_UNDEFINED;
}

static void hand_over_memory(ArrayBuffer *from, ArrayBuffer *to) {
  to->data = from->data;
  to->byte_length = to->max_byte_length = from->byte_length;
  if (from->object.cell.flags & BUFFER_OWNS_MEMORY) own_memory(to);
  from->object.cell.flags &= ~BUFFER_OWNS_MEMORY;
}

static Value transfer(const Function *callee, ArrayBuffer *from, Value new_length,
                      bool keeps_resizable) {
  int64_t length = is_undefined(new_length)
                       ? (int64_t)from->byte_length
                       : TRY_INT64(to_index(new_length, "Invalid array buffer length"));
  if (from->detached) return throw_detached(callee);
  int64_t max_length =
      keeps_resizable && from->resizable ? (int64_t)from->max_byte_length : FIXED_LENGTH;
  if (max_length != FIXED_LENGTH && length > max_length)
    return throw_range_error("Invalid array buffer length");
  ArrayBuffer *to = object_allocate(roots.plain_shape);
  if (!from->resizable && (size_t)length == from->byte_length) {
    hand_over_memory(from, to);
  } else {
    TRY(allocate_memory(to, length, max_length));
    memcpy(to->data, from->data, MIN((size_t)length, from->byte_length));
  }
  array_buffer_detach(from);
  return value_of(to);
}

BUILTIN(buffer_transfer) { return transfer(callee, THIS_BUFFER(), ARG(0), true); }
BUILTIN(buffer_transfer_to_fixed_length) { return transfer(callee, THIS_BUFFER(), ARG(0), false); }

static const Member plain_statics[] = {METHOD("isView", buffer_is_view, 1), SPECIES, {0}};
static const Member shared_statics[] = {SPECIES, {0}};

static const Member plain_methods[] = {
    GETTER("byteLength", buffer_byte_length),
    GETTER("maxByteLength", buffer_max_byte_length),
    GETTER("resizable", buffer_resizable),
    GETTER("detached", buffer_detached),
    METHOD("slice", buffer_slice, 2),
    METHOD("resize", buffer_resize, 1),
    METHOD("transfer", buffer_transfer, 0),
    METHOD("transferToFixedLength", buffer_transfer_to_fixed_length, 0),
    TAG("ArrayBuffer"),
    {0},
};

static const Member shared_methods[] = {
    ACCESSOR_VARIANT("byteLength", buffer_byte_length, NULL, SHARED),
    ACCESSOR_VARIANT("maxByteLength", buffer_max_byte_length, NULL, SHARED),
    ACCESSOR_VARIANT("growable", buffer_resizable, NULL, SHARED),
    METHOD_VARIANT("slice", buffer_slice, 2, SHARED),
    METHOD_VARIANT("grow", buffer_resize, 1, SHARED),
    TAG("SharedArrayBuffer"),
    {0},
};

void array_buffer_install(void) {
  ConstructorSpec plain = {"ArrayBuffer", buffer_construct, 1,
                           PLAIN,         plain_statics,    .methods = plain_methods};
  ConstructorSpec shared = {"SharedArrayBuffer", buffer_construct,         1, SHARED,
                            shared_statics,      .methods = shared_methods};
  Object *prototype = vm.intrinsics.array_buffer_prototype;
  heap_add_roots(&roots, sizeof roots);
  vm.intrinsics.array_buffer = &builtin_add_constructor(&plain, prototype)->object;
  roots.shared_constructor = &add_class(&shared, &roots.shared_prototype)->object;
  roots.plain_shape = shape_root(&array_buffer_class, prototype, 0);
}
