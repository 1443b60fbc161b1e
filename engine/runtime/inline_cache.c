// Each site's own cache of accesses, which is also its feedback.
#include "object/typed_array.h"
#include "runtime/access.h"
#include "runtime/operators.h"

// The top bits of a cache's state count the shapes that were replaced under it.
enum { CACHE_LOST_SHAPE = 1 << 13, CACHE_RESTLESS = 7 << 13 };

ALWAYS_INLINE PropertyAccess *find_access(const InlineCache *cache, const Shape *shape, Key key) {
  for (PropertyAccess *access = cache->accesses; access; access = access->next)
    if (access->shape == shape && key_equal(access->key, key) && access->watch->valid)
      return access;
  return NULL;
}

// Unlinks accesses that can never match again, and `replaced`. Returns how many are left.
static uint32_t prune(InlineCache *cache, FeedbackVector *vector, const PropertyAccess *replaced) {
  uint32_t count = 0;
  void *owner = vector;
  for (PropertyAccess **link = &cache->accesses, *access; (access = *link);) {
    bool is_stale = access->shape->flags & SHAPE_STALE;
    if (is_stale && cache->state < CACHE_RESTLESS) cache->state += CACHE_LOST_SHAPE;
    if (is_stale || !access->watch->valid || access == replaced) {
      if (cache->shape_id == shape_id(access->shape)) cache->shape_id = 0;
      *link = access->next;
      heap_write_barrier(owner);
    } else {
      count++;
      link = &access->next;
      owner = access;
    }
  }
  return count;
}

static void copy_for_interpreter(InlineCache *cache, const PropertyAccess *access, bool is_keyed) {
  bool qualifies = is_keyed
                       ? access->kind == ACCESS_DENSE_ELEMENT
                       : access->kind == ACCESS_FIELD && !access->holder && access->location > 0;
  if (!qualifies || cache->shape_id) return;
  cache->shape_id = shape_id(access->shape);
  cache->offset = (uint16_t)access->location;
}

typedef struct {
  InlineCache *cache;
  FeedbackVector *vector;
  AccessMode mode;
  bool is_keyed;
} Site;

// Adds an access for this receiver; NULL if the site is megamorphic instead.
NOINLINE static const PropertyAccess *learn(const Site *site, Value receiver, Key key) {
  InlineCache *cache = site->cache;
  cache->state |= CACHE_USED;
  // A constructor's lazy shape is left at once and for good, so it is not worth knowing.
  if (is_function(receiver) && is_constructor(receiver) && is_lazy_function_key(key))
    function_materialize(as_function(receiver));
  Shape *shape = shape_of_value(receiver);
  if (!shape) {
    cache->state |= CACHE_MEGAMORPHIC;
    return NULL;
  }
  const PropertyAccess *old = find_access(cache, shape, key);
  if (prune(cache, site->vector, old) == MAX_POLYMORPHISM || cache->state >= CACHE_RESTLESS) {
    cache->state |= CACHE_MEGAMORPHIC;
    return NULL;
  }
  PropertyAccess *access = access_lookup(shape, receiver, key, site->mode);
  access->next = cache->accesses;
  cache->accesses = access;
  heap_write_barrier(site->vector);
  copy_for_interpreter(cache, access, site->is_keyed);
  return access;
}

// A unique shape changes in place until an access relies on it, so "no shortcut" may not last.
static bool has_become_cacheable(const Site *site, const PropertyAccess *access, Value receiver) {
  return access->shape->flags & SHAPE_UNIQUE &&
         access_describe(access->shape, receiver, access->key, site->mode).kind != ACCESS_GENERIC;
}

ALWAYS_INLINE const PropertyAccess *site_access(const Site *site, Value receiver, Key key) {
  if (site->cache->state & CACHE_MEGAMORPHIC) return NULL;
  const PropertyAccess *access = find_access(site->cache, shape_of_value(receiver), key);
  if (LIKELY(access && access->kind != ACCESS_GENERIC)) return access;
  return access && !has_become_cacheable(site, access, receiver) ? access
                                                                 : learn(site, receiver, key);
}

Value cache_load(Value receiver, Key key, InlineCache *cache, FeedbackVector *vector) {
  const PropertyAccess *access =
      site_access(&(Site){cache, vector, ACCESS_MODE_LOAD, false}, receiver, key);
  return access ? access_load(access, receiver, receiver) : load_megamorphic(receiver, key);
}

Value cache_load_super(Value base, Key key, Value receiver, InlineCache *cache,
                       FeedbackVector *vector) {
  const PropertyAccess *access =
      site_access(&(Site){cache, vector, ACCESS_MODE_LOAD, false}, base, key);
  return access ? access_load(access, base, receiver) : load_generic(base, key, receiver);
}

Value cache_store(Value receiver, Key key, Value value, InlineCache *cache, FeedbackVector *vector,
                  AccessMode mode) {
  const PropertyAccess *access = site_access(&(Site){cache, vector, mode, false}, receiver, key);
  return access ? access_store(access, receiver, value, mode)
                : store_megamorphic(receiver, key, value, mode);
}

static uint16_t element_feedback(Value receiver, uint32_t index) {
  if (is_object(receiver) && !(shape_of(as_cell(receiver))->flags & SHAPE_SPARSE)) {
    const ValueArray *elements = as_object(receiver)->elements;
    if (index >= elements->capacity) return CACHE_SAW_DENSE | CACHE_SAW_OUT_OF_BOUNDS;
    return CACHE_SAW_DENSE | (is_hole(elements->items[index]) ? CACHE_SAW_HOLE : 0);
  }
  uint32_t length = UINT32_MAX;
  if (is_string(receiver)) length = as_string(receiver)->length;
  if (is_kind(receiver, CELL_TYPED_ARRAY)) {
    const TypedArray *view = as_pointer(receiver);
    length = view->buffer->detached ? 0 : view->fast_length;
  }
  return CACHE_SAW_OTHER_INDEXED | (index >= length ? CACHE_SAW_OUT_OF_BOUNDS : 0);
}

static bool is_small_index(double number) {
  return number >= 0 && number <= INT32_MAX && (int32_t)number == number;
}

// Records the key and the receiver. Returns the access to use, if the key is a name that has one.
static inline const PropertyAccess *observe_keyed(const Site *site, Value receiver, Value key) {
  InlineCache *cache = site->cache;
  if (is_number(key) && is_small_index(as_number(key))) {
    cache->state |= element_feedback(receiver, (uint32_t)as_number(key)) |
                    (is_int32(key) ? 0 : CACHE_SAW_DOUBLE_INDEX);
    site_access(site, receiver, KEY_NONE);
    return NULL;
  }
  if (is_string(key) || is_symbol(key)) {
    cache->state |= CACHE_SAW_NAME;
    if (is_string(key) && (as_cell(key)->flags & (STRING_ATOM | STRING_KEY)) == STRING_ATOM)
      key_from_string(as_string(key));
    // Only a name that comes as its own key can be checked by identity.
    if (is_ready_name(key)) return site_access(site, receiver, key_unpack(key));
    cache->state |= CACHE_USED | CACHE_MEGAMORPHIC;
  } else {
    cache->state |= CACHE_USED | CACHE_SAW_ODD_KEY;
  }
  return NULL;
}

Value cache_load_keyed(Value receiver, Value key, InlineCache *cache, FeedbackVector *vector) {
  const PropertyAccess *access =
      observe_keyed(&(Site){cache, vector, ACCESS_MODE_LOAD, true}, receiver, key);
  return access ? access_load(access, receiver, receiver) : load_keyed_megamorphic(receiver, key);
}

Value cache_has(Value key, Value object, InlineCache *cache, FeedbackVector *vector) {
  if (!is_object(object)) cache->state |= CACHE_USED | CACHE_MEGAMORPHIC;
  observe_keyed(&(Site){cache, vector, ACCESS_MODE_LOAD, true}, object, key);
  return operator_in(key, object);
}

Value cache_store_keyed(Value receiver, Value key, Value value, InlineCache *cache,
                        FeedbackVector *vector, AccessMode mode) {
  if (is_kind(receiver, CELL_TYPED_ARRAY) && !is_number(value))
    cache->state |= CACHE_SAW_NON_NUMBER;
  const PropertyAccess *access = observe_keyed(&(Site){cache, vector, mode, true}, receiver, key);
  return access ? access_store(access, receiver, value, mode)
                : store_keyed_megamorphic(receiver, key, value, mode);
}
