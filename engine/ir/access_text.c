// The parameters of ir/access.h as text:
//
//   LoadField[x +24]    StoreField[slot +32, no barrier]    CheckShapes[{x, y} | {y}]
//   Allocate[object {x, y}, 40 bytes]
#include "ir/access.h"

#define NO_BARRIER_TEXT ", no barrier"

const ParamFormat param_format_Barrier = {.names = (const char *[]){"", "no barrier", NULL}};
const ParamFormat param_format_MinusZero = {.names = (const char *[]){"", "ignore -0", NULL}};
const ParamFormat param_format_NumberInputs = {.names = (const char *[]){"", "oddballs", NULL}};

const ParamFormat param_format_MathFunction = {.names = (const char *[]){
#define MATH_UNARY(name, Name, function) #name,
#include "number/math.def"
                                                   NULL}};

#define ELEMENT_NAME(name, size) #name,
const ParamFormat param_format_ElementType = {
    .names = (const char *[]){ELEMENT_TYPES(ELEMENT_NAME) NULL}};

static void print_field(Text *out, Param param) {
  const FieldAccess *field = param.pointer;
  text_printf(out, "%s +%u%s", field->name, field->offset,
              field->no_barrier ? NO_BARRIER_TEXT : "");
}

// Any name but those of the engine's own fields stands for a property.
static bool parse_field(Graph *graph, const char *text, Param *param) {
  static const FieldAccess *const known[] = {&field_slots, &field_elements, &field_array_length,
                                             &field_capacity};
  const char *plus = strstr(text, " +");
  if (!plus) return false;
  const char *name = arena_strndup(graph->arena, text, plus - text);
  uint32_t offset = strtoul(plus, NULL, 10);
  param->pointer = field_of_property(graph, key_from_c(name).bits, name, offset);
  for (size_t i = 0; i < COUNT_OF(known); i++)
    if (strcmp(known[i]->name, name) == 0) param->pointer = known[i];
  return true;
}

const ParamFormat param_format_Field = {.print = print_field, .parse = parse_field};

static void print_shapes(Text *out, Param param) {
  const ShapeSet *set = param.pointer;
  for (uint32_t i = 0; i < set->count; i++) {
    if (i) text_add(out, " | ");
    shape_describe(out, set->shapes[i]);
  }
  if (set->no_barrier) text_add(out, NO_BARRIER_TEXT);
}

// The shape of a plain object with the keys that follow the brace at `text`.
static Shape *parse_shape(const char *text) {
  enum { INLINE_SLOTS = 4 };
  Shape *shape = shape_root(&plain_class, NULL, INLINE_SLOTS);
  for (size_t length; text += strspn(text, "{, "), (length = strcspn(text, ",}")); text += length)
    shape = shape_add(shape, key_from_chars((Chars){text, length, false}), PROPERTY_DEFAULT);
  return shape;
}

static bool parse_shapes(Graph *graph, const char *text, Param *param) {
  VECTOR(Shape *) shapes = {.arena = graph->arena};
  for (; (text = strchr(text, '{')); text++) VECTOR_PUSH(&shapes, parse_shape(text));
  param->pointer = shape_set_new(graph, shapes.count, shapes.items);
  return shapes.count > 0;
}

const ParamFormat param_format_Shapes = {.print = print_shapes, .parse = parse_shapes};

static void print_allocation(Text *out, Param param) {
  const Allocation *allocation = param.pointer;
  text_printf(out, "%s, %u bytes", allocation->what, allocation->size);
}

// Without braces it is an array of values.
static bool parse_allocation(Graph *graph, const char *text, Param *param) {
  const char *comma = strrchr(text, ','), *brace = strchr(text, '{');
  if (!comma) return false;
  Cell header = brace ? object_header(parse_shape(brace)) : (Cell){.kind = CELL_VALUE_ARRAY};
  param->pointer = allocation_new(graph, arena_strndup(graph->arena, text, comma - text),
                                  strtoul(comma + 1, NULL, 10), header);
  return true;
}

const ParamFormat param_format_Allocation = {.print = print_allocation, .parse = parse_allocation};

static void print_virtual_object(Text *out, Param param) {
  const VirtualObject *object = param.pointer;
  text_add(out, object->allocation.what);
}

const ParamFormat param_format_VirtualObject = {.print = print_virtual_object};
