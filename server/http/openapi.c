// Writes the OpenAPI 3.1 description from the tables of routes and from schemas.def.
#include "base/vector.h"
#include "http/routes.h"

#include <ctype.h>

typedef struct {
  const char *name, *members, *type, *description;
} Declaration;

static const Declaration declarations[] = {
#define SCHEMA(name, members) {#name, members, NULL, NULL},
#define PARAMETER(name, type, description) {#name, NULL, type, description},
#include "http/schemas.def"
    {0}};

static const Declaration drawing_options[] = {
#define DRAWING_OPTION(name, value, help) {name, NULL, "string", value ": " help},
#include "layout/options.def"
    {0}};

typedef struct {
  Json json;
  Arena arena;
} Writer;

// Gives each word of `*text` in turn, and then NULL.
static char *next_word(Writer *writer, const char **text, const char *separators) {
  *text += strspn(*text, separators);
  size_t length = strcspn(*text, separators);
  *text += length;
  return length ? arena_strndup(&writer->arena, *text - length, length) : NULL;
}

// ---- Schemas ----

static void write_type(Writer *writer, const char *key, const char *type);

static void write_type_members(Writer *writer, const char *type) {
  Json *json = &writer->json;
  size_t length = strlen(type);
  if (type[length - 1] == '?') {
    json_open(json, "oneOf", '[');
    write_type(writer, NULL, arena_strndup(&writer->arena, type, length - 1));
    write_type(writer, NULL, "null");
    json_close(json, ']');
  } else if (*type == '[' || *type == '{') {
    json_string(json, "type", *type == '[' ? "array" : "object");
    write_type(writer, *type == '[' ? "items" : "additionalProperties",
               arena_strndup(&writer->arena, type + 1, length - 2));
  } else if (strchr(type, '|')) {
    json_string(json, "type", "string");
    json_open(json, "enum", '[');
    for (const char *word; (word = next_word(writer, &type, "|"));) json_string(json, NULL, word);
    json_close(json, ']');
  } else if (isupper(*type)) {
    json_string(json, "$ref", arena_printf(&writer->arena, "#/components/schemas/%s", type));
  } else {
    json_string(json, "type",
                strcmp(type, "int") == 0    ? "integer"
                : strcmp(type, "bool") == 0 ? "boolean"
                                            : type);
  }
}

static void write_type(Writer *writer, const char *key, const char *type) {
  json_open(&writer->json, key, '{');
  write_type_members(writer, type);
  json_close(&writer->json, '}');
}

static void write_schema(Writer *writer, const Declaration *schema) {
  Json *json = &writer->json;
  json_open(json, schema->name, '{');
  json_string(json, "type", "object");
  json_open(json, "properties", '{');
  for (const char *rest = schema->members, *member; (member = next_word(writer, &rest, " "));) {
    const char *name = next_word(writer, &member, "?:");
    write_type(writer, name, strchr(member, ':') + 1);
  }
  json_close(json, '}');
  json_open(json, "required", '[');
  for (const char *rest = schema->members, *member; (member = next_word(writer, &rest, " "));) {
    const char *name = next_word(writer, &member, "?:");
    if (*member != '?') json_string(json, NULL, name);
  }
  json_close(json, ']');
  json_close(json, '}');
}

// ---- Operations ----

static void write_parameter(Writer *writer, const Declaration *parameter, bool in_path) {
  Json *json = &writer->json;
  json_open(json, NULL, '{');
  json_string(json, "name", parameter->name);
  json_string(json, "in", in_path ? "path" : "query");
  json_bool(json, "required", in_path);
  json_string(json, "description", parameter->description);
  write_type(writer, "schema", parameter->type);
  json_close(json, '}');
}

static void write_parameter_named(Writer *writer, const char *name, bool in_path) {
  bool all = strcmp(name, "drawing") == 0;
  for (const Declaration *parameter = all ? drawing_options : declarations; parameter->name;
       parameter++)
    if (all || (parameter->type && strcmp(parameter->name, name) == 0))
      write_parameter(writer, parameter, in_path);
}

static void write_content(Writer *writer, const char *media_type, const char *schema) {
  json_open(&writer->json, "content", '{');
  json_open(&writer->json, strchr(schema, '/') ? schema : media_type, '{');
  if (!strchr(schema, '/')) write_type(writer, "schema", schema);
  json_close(&writer->json, '}');
  json_close(&writer->json, '}');
}

static void write_response(Writer *writer, Status status, const char *schema) {
  json_open(&writer->json, status ? arena_printf(&writer->arena, "%d", status) : "default", '{');
  json_string(&writer->json, "description",
              status ? mhd.get_reason_phrase_for(status) : "What went wrong");
  if (schema) write_content(writer, status ? JSON_MEDIA_TYPE : "application/problem+json", schema);
  json_close(&writer->json, '}');
}

static void write_operation(Writer *writer, const Route *route) {
  Json *json = &writer->json;
  char *method = arena_strdup(&writer->arena, route->method);
  for (char *c = method; *c; c++) *c = (char)tolower(*c);
  json_open(json, method, '{');
  json_string(json, "summary", route->summary);
  json_open(json, "parameters", '[');
  for (const char *rest = route->path; (rest = strchr(rest, '{'));)
    write_parameter_named(writer, next_word(writer, &rest, "{}"), true);
  for (const char *rest = route->parameters, *name; (name = next_word(writer, &rest, " "));)
    write_parameter_named(writer, name, false);
  json_close(json, ']');
  if (route->takes) {
    json_open(json, "requestBody", '{');
    write_content(writer, JSON_MEDIA_TYPE, route->takes);
    json_close(json, '}');
  }
  json_open(json, "responses", '{');
  write_response(writer, route->status, route->gives);
  if (route->handle == handle_upload) write_response(writer, STATUS_ACCEPTED, route->gives);
  write_response(writer, 0, "Problem");
  json_close(json, '}');
  json_close(json, '}');
}

static void write_paths(Writer *writer) {
  VECTOR(Route) routes = {.arena = &writer->arena};
  for (const Route *route = api_routes; route->method; route++)
    if (route->summary) VECTOR_PUSH(&routes, *route);
  for (const TraceRoute *route = trace_routes; route->path; route++)
    VECTOR_PUSH(
        &routes,
        ((Route){"GET", arena_printf(&writer->arena, "/traces/{trace}%s", route->path),
                 route->summary, route->parameters, .gives = route->schema, .status = STATUS_OK}));
  json_open(&writer->json, "paths", '{');
  VECTOR_EACH (first, &routes) {
    if (!first->method) continue;
    json_open(&writer->json, first->path, '{');
    VECTOR_EACH (route, &routes) {
      if (route->method && strcmp(route->path, first->path) == 0)
        write_operation(writer, route), route->method = NULL;
    }
    json_close(&writer->json, '}');
  }
  json_close(&writer->json, '}');
}

Result handle_openapi(Request *request) {
  Answer answer = answer_new();
  text_add(
      &answer.body,
      "{\"openapi\":\"3.1.0\",\"info\":{\"title\":\"Turboscope\",\"version\":\"" TURBOSCOPE_VERSION
      "\"},"
      "\"servers\":[{\"url\":\"" API_PREFIX "\"}],\"security\":[{\"token\":[]}]");
  Writer writer = {.json = {&answer.body, true}};
  write_paths(&writer);
  json_open(&writer.json, "components", '{');
  json_open(&writer.json, "schemas", '{');
  for (const Declaration *schema = declarations; schema->name; schema++)
    if (schema->members) write_schema(&writer, schema);
  text_add(&answer.body,
           "},\"securitySchemes\":{\"token\":{\"type\":\"http\",\"scheme\":\"bearer\"}}}}");
  arena_free(&writer.arena);
  return send_answer(request, &answer);
}
