// Printing and parsing graphs.
#include "ir/graph_text.h"

#include <ctype.h>
#include <stdio.h>

// ---- Printing ----

static void print_param(Text *out, const Node *node) {
  size_t before = out->length;
  text_add_char(out, '[');
  param_print(out, node->opcode, node->param);
  if (out->length > before + 1)
    text_add_char(out, ']');
  else
    out->chars[out->length = before] = 0;
}

// A constant's type goes without saying.
static bool shows_type(const Node *node) {
  return node->rep != REP_NONE && node->input_count && !type_equal(node->type, type_any());
}

static void print_node(Text *out, const Node *node, const uint32_t *names) {
  text_printf(out, "n%u = %s", names ? names[node->id] : node->id, operators[node->opcode].name);
  print_param(out, node);
  EACH_INPUT (edge, node) {
    uint32_t id = edge->input->id;
    text_printf(out, "%sn%u", edge == node->inputs ? "(" : ", ", names ? names[id] : id);
  }
  if (node->input_count) text_add_char(out, ')');
  if (node->rep != operators[node->opcode].rep)
    text_printf(out, " :%s", representation_name(node->rep));
  if (!shows_type(node)) return;
  text_add(out, " <");
  type_print(out, node->type);
  text_add_char(out, '>');
}

void node_print(Text *out, const Node *node) { print_node(out, node, NULL); }

void graph_print(Text *out, Graph *graph, bool renumber) {
  NodeVector nodes = graph_live_nodes(graph);
  uint32_t *names = renumber ? ARENA_ARRAY(graph->arena, uint32_t, graph_id_count(graph)) : NULL;
  for (uint32_t i = 0; names && i < nodes.count; i++) names[nodes.items[i]->id] = i;
  VECTOR_EACH (node, &nodes) {
    print_node(out, *node, names);
    text_add_char(out, '\n');
  }
}

void graph_dump(Graph *graph) {
  Text text = {0};
  graph_print(&text, graph, false);
  fputs(text_string(&text), stderr);
  text_free(&text);
}

// ---- Parsing ----

// An input that was named before its line.
typedef struct {
  Node *user;
  uint32_t index;
  const char *name;
} ForwardUse;

typedef struct {
  Graph *graph;
  const char *at;
  StringMap names;
  VECTOR(ForwardUse) forward_uses;
} Parser;

static bool accept(Parser *parser, char c) {
  parser->at += strspn(parser->at, " \t");
  if (*parser->at != c) return false;
  parser->at++;
  return true;
}

static const char *take(Parser *parser, size_t length) {
  parser->at += length;
  return arena_strndup(parser->graph->arena, parser->at - length, length);
}

static const char *parse_word(Parser *parser) {
  parser->at += strspn(parser->at, " \t");
  size_t length = 0;
  while (isalnum((unsigned char)parser->at[length]) || parser->at[length] == '_') length++;
  return take(parser, length);
}

static Node *named_node(Parser *parser, const char *name) {
  MapValue *entry = string_map_find(&parser->names, name, strlen(name));
  return entry ? entry->pointer : NULL;
}

static bool parse_operator(Parser *parser, Opcode *opcode, Param *param) {
  const char *name = parse_word(parser), *text = "";
  for (*opcode = 0; strcmp(operators[*opcode].name, name) != 0;)
    if (++*opcode == OPCODE_COUNT) return false;
  if (accept(parser, '[')) {
    text = take(parser, strcspn(parser->at, "]\n"));
    if (!accept(parser, ']')) return false;
  }
  return param_parse(parser->graph, *opcode, text, param);
}

// Returns the shared node for a constant, so that passes find the same one.
static Node *add_node(Graph *graph, Opcode opcode, Param param, NodeVector inputs) {
  switch (opcode) {
  case OP_Start: return graph->start;
  case OP_End: graph_set_inputs(graph, graph->end, inputs.count, inputs.items); return graph->end;
  case OP_Dead: return graph_dead(graph);
  case OP_NumberConstant: return graph_number(graph, param.number);
  case OP_HeapConstant: return graph_constant(graph, (Value){param.bits});
  case OP_Int32Constant: return graph_int32(graph, (int32_t)param.integer);
  case OP_Int64Constant: return graph_int64(graph, param.integer);
  case OP_Float64Constant: return graph_float64(graph, param.number);
  default: return graph_add(graph, opcode, param, inputs.count, inputs.items);
  }
}

static Node *parse_node(Parser *parser) {
  Opcode opcode;
  Param param;
  if (!parse_operator(parser, &opcode, &param)) return NULL;
  NodeVector inputs = {.arena = parser->graph->arena};
  uint32_t first_forward = parser->forward_uses.count;
  if (accept(parser, '(')) {
    do {
      const char *name = parse_word(parser);
      Node *input = named_node(parser, name);
      if (!input) VECTOR_PUSH(&parser->forward_uses, (ForwardUse){NULL, inputs.count, name});
      VECTOR_PUSH(&inputs, input ? input : graph_dead(parser->graph));
    } while (accept(parser, ','));
    if (!accept(parser, ')')) return NULL;
  }
  Node *node = add_node(parser->graph, opcode, param, inputs);
  for (uint32_t i = first_forward; i < parser->forward_uses.count; i++)
    parser->forward_uses.items[i].user = node;
  return node;
}

static bool parse_annotations(Parser *parser, Node *node) {
  if (accept(parser, ':')) {
    const char *name = parse_word(parser);
    Representation rep = REP_NONE;
    while (strcmp(representation_name(rep), name) != 0)
      if (++rep > REP_FLOAT64) return false;
    graph_set_rep(parser->graph, node, rep);
  }
  if (!accept(parser, '<')) return true;
  Type type;
  if (!type_parse(&parser->at, &type)) return false;
  graph_set_type(parser->graph, node, type);
  return accept(parser, '>');
}

static bool parse_line(Parser *parser) {
  const char *name = parse_word(parser);
  if (*name) {
    Node *node = accept(parser, '=') && !named_node(parser, name) ? parse_node(parser) : NULL;
    if (!node || !parse_annotations(parser, node)) return false;
    string_map_insert(&parser->names, name, strlen(name))->pointer = node;
  }
  if (accept(parser, ';')) parser->at += strcspn(parser->at, "\n");
  return accept(parser, '\n') || !*parser->at;
}

Graph *graph_parse(Arena *arena, const char *text, Text *problem) {
  Parser parser = {graph_new(arena), text, {.arena = arena}, {.arena = arena}};
  graph_open(parser.graph);
  while (*parser.at) {
    const char *line = parser.at;
    if (parse_line(&parser)) continue;
    text_printf(problem, "cannot read the line: %.*s", (int)strcspn(line, "\n"), line);
    return NULL;
  }
  VECTOR_EACH (use, &parser.forward_uses) {
    Node *input = named_node(&parser, use->name);
    if (!input) {
      text_printf(problem, "no node is named '%s'", use->name);
      return NULL;
    }
    graph_set_input(parser.graph, use->user, use->index, input);
  }
  return parser.graph;
}
