// The top level of a module: its imports and exports.
#include "syntax/grammar.h"

#include <unicode/utf16.h>

// Requests

static void parse_attribute(Parser *p, ModuleRequest *request) {
  Token key = *current(p);
  if (!token_is_word(key.kind) && key.kind != TOKEN_STRING) fail_unexpected(p, &key);
  VECTOR_EACH (earlier, &request->attributes) {
    if (earlier->key == key.name)
      FAIL(p, "Import assertion has duplicate key '%s'", name_for_message(p, key.name));
  }
  advance(p);
  expect(p, TOKEN_COLON);
  if (!at(p, TOKEN_STRING)) fail_unexpected(p, current(p));
  VECTOR_PUSH(&request->attributes, (ImportAttribute){key.name, parse_literal(p)->string});
}

// From the specifier to the end of the statement. It becomes the next request.
static void parse_request(Parser *p) {
  if (!at(p, TOKEN_STRING)) fail_unexpected(p, current(p));
  ModuleRequest request = {.attributes.arena = &p->program->arena, .position = current(p)->start};
  request.specifier = parse_literal(p)->string;
  if (take(p, TOKEN_WITH)) {
    expect(p, TOKEN_LEFT_BRACE);
    while (!take(p, TOKEN_RIGHT_BRACE)) {
      parse_attribute(p, &request);
      if (!at(p, TOKEN_RIGHT_BRACE)) expect(p, TOKEN_COMMA);
    }
  }
  expect_semicolon(p);
  VECTOR_PUSH(&p->program->requests, request);
}

static bool has_lone_surrogate(Chars chars) {
  for (uint32_t i = 0; i < chars.length; i++) {
    if (!U16_IS_SURROGATE(chars_at(chars, i))) continue;
    if (!U16_IS_LEAD(chars_at(chars, i)) || ++i == chars.length) return true;
    if (!U16_IS_TRAIL(chars_at(chars, i))) return true;
  }
  return false;
}

// The name under which something is imported or exported: any word, or a string.
static Token parse_outside_name(Parser *p) {
  Token token = *current(p);
  if (token.kind == TOKEN_STRING) {
    if (has_lone_surrogate(token.name->chars))
      FAIL(p, "Invalid module export name: contains unpaired surrogate");
    parse_literal(p);
  } else {
    if (!token_is_word(token.kind)) fail_unexpected(p, &token);
    advance(p);
  }
  return token;
}

// Imports

static void add_import(Parser *p, const Token *local, Name *import_name) {
  check_binding_name(p, local);
  Variable *variable = declare_variable(p, local, import_name ? VARIABLE_IMPORT : VARIABLE_CONST);
  if (!import_name) variable->ready_position = 0;
  Program *program = p->program;
  VECTOR_PUSH(&program->imports,
              (ImportEntry){program->requests.count, import_name, variable, local->start});
}

static void parse_import_binding(Parser *p, Name *import_name) {
  add_import(p, current(p), import_name);
  advance(p);
}

static void parse_named_imports(Parser *p) {
  expect(p, TOKEN_LEFT_BRACE);
  while (!take(p, TOKEN_RIGHT_BRACE)) {
    Token name = parse_outside_name(p);
    if (take(p, TOKEN_AS))
      parse_import_binding(p, name.name);
    else
      add_import(p, &name, name.name);
    if (!at(p, TOKEN_RIGHT_BRACE)) expect(p, TOKEN_COMMA);
  }
}

static void parse_import_clause(Parser *p) {
  if (token_is_word(current(p)->kind)) {
    parse_import_binding(p, intern_ascii(p, "default"));
    if (!take(p, TOKEN_COMMA)) return;
  }
  if (take(p, TOKEN_STAR)) {
    expect(p, TOKEN_AS);
    parse_import_binding(p, NULL);
  } else {
    parse_named_imports(p);
  }
}

static void parse_import(Parser *p) {
  advance(p);
  if (!at(p, TOKEN_STRING)) {
    parse_import_clause(p);
    expect(p, TOKEN_FROM);
  }
  parse_request(p);
}

// Exports

// Until the module ends, an EXPORT_LOCAL has its local name in `import_name`.
static void add_export(Parser *p, ExportKind kind, const Token *name, Name *source_name) {
  if (name->name && map_insert(&p->export_names, (uintptr_t)name->name)->number++)
    FAIL_AT(p, name, "Duplicate export of '%s'", name_for_message(p, name->name));
  Program *program = p->program;
  VECTOR_PUSH(&program->exports, (ExportEntry){.kind = kind,
                                               .export_name = name->name,
                                               .import_name = source_name,
                                               .request = program->requests.count,
                                               .position = name->start});
}

static void export_target(Parser *p, const Node *node) {
  switch (node->kind) {
  case NODE_IDENTIFIER: {
    Token name = {.name = node->reference.name, .start = node->start, .end = node->end};
    add_export(p, EXPORT_LOCAL, &name, name.name);
    break;
  }
  case NODE_ARRAY:
  case NODE_OBJECT:
  case NODE_DECLARATION: NODE_EACH(item, node->list) export_target(p, item); break;
  case NODE_DECLARATOR:
  case NODE_ASSIGN: export_target(p, node->assign.target); break;
  case NODE_PROPERTY: export_target(p, node->property.value); break;
  case NODE_SPREAD: export_target(p, node->operand); break;
  }
}

static Node *parse_exported_declaration(Parser *p) {
  if (at(p, TOKEN_FUNCTION) || starts_async_function(p)) {
    Node *node = parse_function_declaration(p, NULL);
    Token name = {
        .name = node->declared_function.variable->name, .start = node->start, .end = node->end};
    add_export(p, EXPORT_LOCAL, &name, name.name);
    return node;
  }
  VariableKind kind;
  if (!at(p, TOKEN_CLASS) && (!starts_declaration(p, &kind) || kind >= VARIABLE_USING))
    fail_unexpected(p, current(p));
  Node *node = parse_statement_or_declaration(p);
  export_target(p, node);
  return node;
}

static Node *parse_default_value(Parser *p, const Token *hidden) {
  Node *value = parse_assignment(p);
  name_value(value, intern_ascii(p, "default"));
  Node *target = initializing_reference(p, declare_variable(p, hidden, VARIABLE_LET), hidden);
  Node *node = declaration_of(p, target, value, hidden->start);
  expect_semicolon(p);
  return node;
}

static Node *parse_default_export(Parser *p) {
  Token hidden = *current(p);
  add_export(p, EXPORT_LOCAL, &hidden, NULL);
  advance(p);
  hidden.name = intern_ascii(p, "*default*");
  Node *node = at(p, TOKEN_FUNCTION) || starts_async_function(p)
                   ? parse_function_declaration(p, hidden.name)
               : at(p, TOKEN_CLASS) ? parse_class_declaration(p, hidden.name)
                                    : parse_default_value(p, &hidden);
  VECTOR_LAST(&p->program->exports).import_name =
      node->kind == NODE_FUNCTION_DECLARATION ? node->declared_function.variable->name
                                              : node->list.items[0]->assign.target->reference.name;
  return node;
}

static void parse_star_export(Parser *p) {
  Token name = {.start = current(p)->start};
  advance(p);
  if (take(p, TOKEN_AS)) name = parse_outside_name(p);
  add_export(p, name.name ? EXPORT_NAMESPACE : EXPORT_STAR, &name, NULL);
  expect(p, TOKEN_FROM);
  parse_request(p);
}

static void parse_export_list(Parser *p) {
  uint32_t first = p->program->exports.count;
  Token not_a_variable = {0};
  advance(p);
  while (!take(p, TOKEN_RIGHT_BRACE)) {
    Token source = parse_outside_name(p);
    Token name = take(p, TOKEN_AS) ? parse_outside_name(p) : source;
    if (!token_is_identifier(source.kind)) not_a_variable = source;
    add_export(p, EXPORT_LOCAL, &name, source.name);
    VECTOR_LAST(&p->program->exports).position = source.start;
    if (!at(p, TOKEN_RIGHT_BRACE)) expect(p, TOKEN_COMMA);
  }
  if (take(p, TOKEN_FROM)) {
    for (uint32_t i = first; i < p->program->exports.count; i++)
      p->program->exports.items[i].kind = EXPORT_INDIRECT;
    parse_request(p);
    return;
  }
  if (not_a_variable.name) fail_unexpected(p, &not_a_variable);
  expect_semicolon(p);
}

// Returns NULL if there is nothing to run.
static Node *parse_export(Parser *p) {
  advance(p);
  if (at(p, TOKEN_DEFAULT)) return parse_default_export(p);
  if (at(p, TOKEN_STAR))
    parse_star_export(p);
  else if (at(p, TOKEN_LEFT_BRACE))
    parse_export_list(p);
  else
    return parse_exported_declaration(p);
  return NULL;
}

static void resolve_local_export(Parser *p, ExportEntry *entry, const Map *imports) {
  Name *local = entry->import_name;
  if (!local->binding)
    lexer_fail(&p->lexer, entry->position, entry->position + local->chars.length,
               "Export '%s' is not defined in module", name_for_message(p, local));
  MapValue *found = map_find(imports, (uintptr_t)local);
  const ImportEntry *import = found ? found->pointer : NULL;
  entry->import_name = import ? import->import_name : NULL;
  if (import) {
    entry->kind = import->import_name ? EXPORT_INDIRECT : EXPORT_NAMESPACE;
    entry->request = import->request;
  } else {
    entry->variable = local->binding;
  }
}

static void resolve_local_exports(Parser *p) {
  Map imports = {.arena = p->trees};
  VECTOR_EACH (import, &p->program->imports) {
    map_insert(&imports, (uintptr_t)import->variable->name)->pointer = import;
  }
  VECTOR_EACH (entry, &p->program->exports) {
    if (entry->kind == EXPORT_LOCAL) resolve_local_export(p, entry, &imports);
  }
}

static bool starts_import_statement(Parser *p) {
  if (!at(p, TOKEN_IMPORT)) return false;
  TokenKind next = peek(p).kind;
  return next != TOKEN_LEFT_PAREN && next != TOKEN_DOT;
}

void parse_module_items(Parser *p) {
  while (!at(p, TOKEN_END)) {
    Node *statement = NULL;
    if (starts_import_statement(p))
      parse_import(p);
    else
      statement = at(p, TOKEN_EXPORT) ? parse_export(p) : parse_statement_or_declaration(p);
    if (statement) LIST_ADD(p, statement);
  }
  resolve_local_exports(p);
}
