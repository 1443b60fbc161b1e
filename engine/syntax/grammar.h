// The parser's state, and what its files share. It descends recursively with one token of
// lookahead, and gives up at the first error by a jump back to parser_parse.
//
// The first pass sees the whole text. It builds the tree of every function, but when a function
// ends it drops the tree again and keeps a FunctionSummary: the names that the function takes from
// outside. Loading a body later parses just that function, and steps over those within it by their
// summaries. So no text is parsed more than twice, save the parameters of arrows.
#pragma once

#include "base/map.h"
#include "syntax/lexer.h"

enum {
  REFERENCE_WRITES = 1 << 0,
  REFERENCE_CAPTURES = 1 << 1, // it is in an inner function
  REFERENCE_DYNAMIC = 1 << 2,
  REFERENCE_IN_LOOP = 1 << 3,
};

// A use of a name. It waits until the scope that declares the name ends.
typedef struct {
  Name *name;
  Node *node; // NULL if it comes from a summary
  uint32_t position;
  uint32_t earliest; // it runs no earlier than the code at this position does
  uint8_t flags;
} Reference;

typedef struct {
  Name *name;
  bool is_written;
} FreeName;

typedef struct FunctionSummary {
  uint32_t end;
  uint32_t free_count;
  bool allows_in; // in an arrow's expression body
  FreeName free_names[];
} FunctionSummary;

// A statement that `break` or `continue` may name.
typedef struct JumpTarget {
  struct JumpTarget *outer;
  Node *statement;
  Name *label;         // NULL for a loop or switch
  uint32_t body_start; // of a labeled statement
  Node *loop;          // what `continue` goes to, or NULL
} JumpTarget;

// Something in a literal that is an error unless the literal turns out to be a pattern.
typedef struct {
  const char *message;
  uint32_t start, end;
} CoverError;

// What changes on entering a function.
typedef struct {
  FunctionNode *function;
  FunctionNode *receiver; // the function that gives `this`; NULL at the top of a script
  Scope *var_scope;
  JumpTarget *jump_targets;
  Token duplicate_parameter; // the first, if its name is set
  bool is_strict;
  bool allows_in;
  bool in_parameters;
  bool reserves_await, reserves_yield;
} Surroundings;

typedef struct Parser {
  Lexer lexer;
  Program *program;
  Arena *trees;
  Surroundings in;
  Scope *scope;
  CoverError cover;
  uint32_t nesting, height;
  uint32_t group_content; // where the text inside the last `(` of a grouping starts
  uint32_t arrow_count;
  bool is_loading; // the text has been through the first pass

  // Stacks, of which each open list or scope owns the top part.
  VECTOR(Node *) nodes;
  VECTOR(Reference) references;
  VECTOR(Node *) declared_functions;
  VECTOR(Node *) hoisted_functions; // declared in sloppy blocks; Annex B may make vars of them

  Map functions;    // position -> FunctionNode
  Map known_arrows; // starts of arrows with arrows in their parameters
  Map export_names; // Name -> nothing

  struct {
    Name *empty, *this_, *arguments, *new_target, *home_object, *constructor, *hidden;
  } names;
} Parser;

// Tokens

static inline Token *current(Parser *p) { return &p->lexer.at.token; }
static inline bool at(Parser *p, TokenKind kind) { return current(p)->kind == kind; }
static inline void advance(Parser *p) { lexer_advance(&p->lexer); }
static inline Token peek(Parser *p) { return lexer_peek(&p->lexer); }
static inline uint32_t previous_end(const Parser *p) { return p->lexer.at.previous_end; }

static inline bool take(Parser *p, TokenKind kind) {
  if (!at(p, kind)) return false;
  advance(p);
  return true;
}

// `place` is a token or a node.
#define FAIL_AT(p, place, ...) lexer_fail(&(p)->lexer, (place)->start, (place)->end, __VA_ARGS__)
#define FAIL(p, ...) FAIL_AT(p, current(p), __VA_ARGS__)
_Noreturn void fail_unexpected(Parser *p, const Token *token);
_Noreturn void fail_too_deep(Parser *p);
const char *name_for_message(Parser *p, const Name *name);

static inline void expect(Parser *p, TokenKind kind) {
  if (UNLIKELY(!take(p, kind))) fail_unexpected(p, current(p));
}

void expect_semicolon(Parser *p);
Name *intern_ascii(Parser *p, const char *text);

// Depth. `height` is a bound on how deep the tree being built reaches.

static inline uint32_t nesting_enter(Parser *p) {
  if (UNLIKELY(++p->nesting > SYNTAX_MAX_NESTING)) fail_too_deep(p);
  uint32_t outer_height = p->height;
  p->height = p->nesting;
  return outer_height;
}

static inline void nesting_leave(Parser *p, uint32_t outer_height) {
  p->nesting--;
  p->height = MAX(p->height, outer_height);
}

static inline void count_chain_link(Parser *p) {
  if (UNLIKELY(++p->height > SYNTAX_MAX_HEIGHT)) fail_too_deep(p);
}

// Nodes

// Flags with a meaning of their own during parsing.
enum {
  NODE_IS_ONLY_READ = NODE_IS_COMPUTED, // an `arguments` of which a property is merely read
  NODE_PRECEDES_COMMA = NODE_IS_PREFIX, // a spread, which then cannot become a rest element
};

extern const uint8_t node_sizes[];

static inline Node *node_new(Parser *p, NodeKind kind, uint32_t start) {
  Node *node = arena_alloc(p->trees, node_sizes[kind]);
  node->kind = kind;
  node->position = node->start = start;
  return node;
}

// Starts a node at the current token, and passes that token.
static inline Node *node_begin(Parser *p, NodeKind kind) {
  Node *node = node_new(p, kind, current(p)->start);
  advance(p);
  return node;
}

static inline Node *node_finish(const Parser *p, Node *node) {
  node->end = previous_end(p);
  return node;
}

static inline bool node_is_bare(const Node *node, NodeKind kind) {
  return node->kind == kind && !(node->flags & NODE_IS_PARENTHESIZED);
}

// A list is built on `p->nodes`, from the count that it had at the start.
#define LIST_ADD(p, node) VECTOR_PUSH(&(p)->nodes, node)
NodeList list_finish(Parser *p, uint32_t first);

// expression.c

Node *parse_expression(Parser *p);
// The rest of an expression that starts with the operand `first`, at `start`.
Node *parse_sequence_from(Parser *p, Node *first, uint32_t start);
Node *parse_assignment(Parser *p);
// Leaves a literal's CoverError for the caller to drop or to pass to `check_cover`.
Node *parse_assignment_or_pattern(Parser *p);
void check_cover(Parser *p);

// Between brackets, where `in` is an operator whatever surrounds them.
static inline Node *parse_enclosed(Parser *p, Node *(*parse)(Parser *)) {
  bool allowed_in = p->in.allows_in;
  p->in.allows_in = true;
  Node *node = parse(p);
  p->in.allows_in = allowed_in;
  return node;
}

// fold.c: each returns a literal in place of `node` if its operands allow.

Node *fold_unary(Node *node);
Node *fold_binary(Node *node);

// chain.c

Node *parse_left_hand_side(Parser *p);
// A word or a private name.
Node *parse_member_name(Parser *p);
// Call where a member expression is written, deleted or called.
void note_member_not_only_read(Node *node);

// primary.c

Node *parse_primary(Parser *p);
Node *parse_template(Parser *p, bool is_tagged);
// An expression or a spread, in brackets.
Node *parse_element(Parser *p, Node *(*parse)(Parser *));
// Checks a word that is used as a variable or label.
void check_identifier(Parser *p, const Token *token);
Node *identifier_reference(Parser *p, const Token *token);
// The string, number or BigInt that is the current token.
Node *parse_literal(Parser *p);

// property.c

Node *parse_object_literal(Parser *p);
// Fills in the key of a NODE_PROPERTY.
void parse_property_key(Parser *p, Node *property);
void refuse_private_key(Parser *p, const Node *property);
bool property_is_named(const Node *property, const char *name);
// Any `async`, `*`, `get` or `set`, and the key. If they announce a method, or `(` follows, sets
// the property's kind and returns true.
typedef struct FunctionHead FunctionHead;
bool parse_property_head(Parser *p, Node *property, FunctionHead *head);
void parse_method(Parser *p, Node *property, const FunctionHead *head);

// pattern.c

typedef enum { TARGET_SIMPLE, TARGET_OR_CALL, TARGET_OR_PATTERN } TargetForm;
// Turns an expression into a target. Each form allows the ones before it.
void convert_to_target(Parser *p, Node *node, TargetForm form, const char *objection);
// Wraps the target in a NODE_ASSIGN if `=` follows.
Node *parse_default(Parser *p, Node *target);
void check_binding_name(Parser *p, const Token *token);
void check_strict_binding_name(Parser *p, const Token *token);
Node *parse_binding_identifier(Parser *p, VariableKind kind);
Node *parse_binding_target(Parser *p, VariableKind kind);
Node *parse_binding_element(Parser *p, VariableKind kind);
Node *parse_binding_rest(Parser *p, VariableKind kind);

// statement.c

Node *parse_statement(Parser *p);
Node *parse_statement_or_declaration(Parser *p);
// Adds statements to the list being built, up to `closer`. Obeys directives.
void parse_body_statements(Parser *p, TokenKind closer);
Node *parse_condition(Parser *p);

// variables.c

// If a var, let, const or using declaration starts here, tells which.
bool starts_declaration(Parser *p, VariableKind *kind);
Node *parse_declaration_statement(Parser *p, VariableKind kind);
// Leaves the first declarator unchecked if `in` or `of` follows it.
Node *parse_declaration(Parser *p, VariableKind kind, bool in_for_head);
// `let target = value`
Node *declaration_of(Parser *p, Node *target, Node *value, uint32_t start);

// loop.c

Node *parse_loop(Parser *p);

// function.c

struct FunctionHead {
  SyntaxFunctionKind kind;
  bool is_async, is_generator, is_declaration;
  uint32_t start;
  Token name; // `name.name` is NULL if it has none
};

bool starts_async_function(Parser *p);
// From the parameters on.
Node *parse_function(Parser *p, const FunctionHead *head);
Node *parse_function_expression(Parser *p);
// `default_name` names the variable of an exported function that has no name; else it is NULL.
Node *parse_function_declaration(Parser *p, Name *default_name);
Node *parse_arrow(Parser *p);
// The parameters and body of a function that has been entered.
void parse_function_contents(Parser *p);
FunctionNode *function_node_new(Parser *p, Arena *arena, const FunctionHead *head);
Node *node_of_function(Parser *p, FunctionNode *function);
// Makes the function's scope current, giving it a body first if it has none. Returns what
// function_leave must restore.
Surroundings function_enter(Parser *p, FunctionNode *function);
// Leaves a class initializer that will be entered again.
void function_suspend(Parser *p, const Surroundings *outer);
void function_leave(Parser *p, const Surroundings *outer);

// summary.c

// Summarizes a function that has just ended, whose free references start at `first_reference`.
void summary_record(Parser *p, FunctionNode *function, uint32_t first_reference, bool drops_tree);
// Steps over the function whose parameters start here, if an earlier pass has summarized it.
FunctionNode *summary_skip_function(Parser *p);

// class.c

Node *parse_class_expression(Parser *p);
Node *parse_class_declaration(Parser *p, Name *default_name);

// module.c

void parse_module_items(Parser *p);

// naming.c

// Gives an anonymous function or class its name. Does nothing to other values.
void name_value(Node *value, Name *name);
void name_value_after_target(Parser *p, Node *value, const Node *target);
void name_value_after_key(Parser *p, Node *property);

// declare.c

Scope *scope_open(Parser *p, ScopeKind kind);
// Makes the scope of a class initializer current again, for its next field.
void scope_reopen(Parser *p, Scope *scope);
// Adds a variable that no name leads to.
Variable *variable_add(Arena *arena, Scope *scope, Name *name, VariableKind kind);
Variable *declare_hidden(Parser *p, Scope *scope);
Variable *declare_hidden_in_context(Parser *p, Scope *scope);
// In the current scope, or for VARIABLE_VAR in that of the function. Fails on a conflict.
Variable *declare_variable(Parser *p, const Token *token, VariableKind kind);
void declare_function(Parser *p, Node *declaration, const Token *name);
// Gives the functions that blocks have declared their vars, or passes them on to the outer scope.
void hoist_block_functions(Parser *p, Scope *scope);
void place_eval_vars(Parser *p, Scope *scope);
// Sets the end of the dead zone of the current scope's variables after `last`, which may be NULL.
void end_dead_zones(Parser *p, Variable *last);
// A NODE_IDENTIFIER that gives a variable its first value.
Node *initializing_reference(Parser *p, Variable *variable, const Token *token);

// resolve.c

static inline void reference_add(Parser *p, Name *name, Node *node, uint32_t position) {
  VECTOR_PUSH(&p->references, (Reference){name, node, position, position, 0});
}

static inline Node *reference_new(Parser *p, NodeKind kind, Name *name, const Token *token) {
  Node *node = node_new(p, kind, token->start);
  node->end = token->end;
  node->reference.name = name;
  reference_add(p, name, node, token->start);
  return node;
}

// A declared function can be called from the start of its scope, others only once they are made.
static inline uint32_t earliest_call_position(const FunctionNode *function, uint32_t position) {
  return function->is_declaration ? function->outer_scope->start : position;
}

void note_direct_eval(Parser *p);
void note_scope_seen_by_eval(Parser *p);
// Resolves the current scope's references and leaves it. Returns it, or NULL if it is empty.
Scope *scope_close(Parser *p);
// Resolves all waiting references in scopes that have ended, from `scope` outward.
void resolve_in_closed_scopes(Parser *p, Scope *scope);
FunctionNode *scope_receiver(const Scope *scope);

// allocate.c

void allocate_variables(FunctionNode *function);

static inline bool function_is_top_level(const FunctionNode *function) {
  return function->kind < FUNCTION_NORMAL;
}
static inline bool function_has_home_object(const FunctionNode *function) {
  return function->kind >= FUNCTION_METHOD;
}
static inline bool function_is_class_initializer(const FunctionNode *function) {
  return function->kind >= FUNCTION_INITIALIZER;
}
static inline bool function_allows_await(const FunctionNode *function) {
  return function->is_async || function->kind == FUNCTION_MODULE;
}
static inline bool function_has_own_this(const FunctionNode *function) {
  return function->kind != FUNCTION_ARROW && function->kind != FUNCTION_EVAL &&
         function->kind != FUNCTION_SCRIPT;
}
// The vars of a sloppy eval belong to its caller.
static inline bool variable_leaves_eval(const Variable *variable) {
  return variable->kind == VARIABLE_VAR && variable->scope->kind == SCOPE_EVAL &&
         !variable->scope->function->is_strict;
}
