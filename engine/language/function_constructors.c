// Function and its three relatives, which make functions from strings.
#include "language/install.h"
#include "language/program.h"

typedef struct {
  const char *name, *keywords;
  Object **prototype;
  Object **instance_prototype; // of the generators that such functions return; may be NULL
} FunctionFamily;

static const FunctionFamily families[] = {
    {"Function", "function", &vm.intrinsics.function_prototype, NULL},
    {"GeneratorFunction", "function*", &vm.intrinsics.generator_function_prototype,
     &vm.intrinsics.generator_prototype},
    {"AsyncFunction", "async function", &vm.intrinsics.async_function_prototype, NULL},
    {"AsyncGeneratorFunction", "async function*", &vm.intrinsics.async_generator_function_prototype,
     &vm.intrinsics.async_generator_prototype},
};

static Value assemble_source(const char *keywords, uint32_t argc, const Value *argv,
                             ParseOptions *options) {
  StringBuilder source = {0};
  string_builder_add_ascii(&source, keywords);
  string_builder_add_ascii(&source, " anonymous(");
  for (uint32_t i = 0; i + 1 < argc; i++) {
    if (i) string_builder_add_unit(&source, ',');
    string_builder_add(&source, TRY_STRING(argv[i]));
  }
  options->parameters_end = source.length + 1;
  string_builder_add_ascii(&source, "\n) {\n");
  if (argc) string_builder_add(&source, TRY_STRING(argv[argc - 1]));
  string_builder_add_ascii(&source, "\n}");
  return string_builder_result(&source);
}

BUILTIN(construct_function) {
  const FunctionFamily *family = &families[VARIANT];
  ParseOptions options = {.goal = PARSE_DYNAMIC_FUNCTION};
  String *source = as_string(TRY(assemble_source(family->keywords, argc, argv, &options)));
  Script *script = script_new(as_string(STRING("<anonymous>")), source);
  TRY(script_parse(script, &options));
  Object *prototype = as_object(TRY(prototype_from_constructor(new_target, *family->prototype)));
  Function *function = script_new_closure(script, ((Program *)script->program)->root, NULL);
  if (prototype != *family->prototype) {
    function_materialize(function);
    object_change_prototype(&function->object, prototype);
  }
  return value_of(function);
}

static void link_hidden_family(const FunctionFamily *family, Function *constructor) {
  Object *prototype = *family->prototype;
  object_change_prototype(&constructor->object, vm.intrinsics.function);
  object_put(prototype, KEY("constructor"), value_of(constructor), PROPERTY_CONFIGURABLE);
  object_put(prototype, SYMBOL(to_string_tag), value_of(constructor->shared->name),
             PROPERTY_CONFIGURABLE);
  if (!family->instance_prototype) return;
  Object *instances = *family->instance_prototype;
  object_put(prototype, KEY("prototype"), value_of(instances), PROPERTY_CONFIGURABLE);
  object_put(instances, KEY("constructor"), value_of(prototype), PROPERTY_CONFIGURABLE);
}

void install_function_constructors(void) {
  for (uint32_t i = 0; i < COUNT_OF(families); i++) {
    ConstructorSpec spec = {families[i].name, construct_function, 1, (uint8_t)i,
                            .is_hidden = i > 0};
    Function *constructor = builtin_add_constructor(&spec, *families[i].prototype);
    if (spec.is_hidden)
      link_hidden_family(&families[i], constructor);
    else
      vm.intrinsics.function = &constructor->object;
  }
}
