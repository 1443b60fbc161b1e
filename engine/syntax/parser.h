// From source text to a tree with resolved scopes.
//
// Parsing checks the whole text for early errors, but may keep only an outline of a function that
// is not about to run. `parser_load_body` builds the rest when it is wanted.
#pragma once

#include "base/vector.h"
#include "syntax/ast.h"

// Deeper source is refused, so that neither the parser nor a walk of its tree overflows the stack.
#define SYNTAX_MAX_NESTING                                                                         \
  3000 // brackets, blocks, functions and prefix operators within each other
#define SYNTAX_MAX_HEIGHT 20000    // the same plus the links of chains: a + b + c, a.b().c, else if
#define SYNTAX_MAX_ARGUMENTS 65534 // of a call, and parameters of a function

typedef enum {
  PARSE_SCRIPT,
  PARSE_MODULE,
  PARSE_EVAL,
  // The text is the body of a function of (exports, require, module, __filename, __dirname).
  // The root is that function, to be closed over the global scope.
  PARSE_COMMONJS,
  // The text is `function anonymous(PARAMETERS\n) {\nBODY\n}`, or its async or generator form.
  // The root is that function, to be closed over the global scope.
  PARSE_DYNAMIC_FUNCTION,
} ParseGoal;

typedef struct {
  ParseGoal goal;
  bool is_strict;          // from the start, as in an eval called by strict code
  bool allow_natives;      // `%Name(...)`
  Scope *eval_scope;       // where a direct eval was called; its program must outlive the new one
  uint32_t parameters_end; // PARSE_DYNAMIC_FUNCTION: the offset of the `)` after PARAMETERS
} ParseOptions;

typedef struct {
  char message[256];   // UTF-8, in Node's words
  uint32_t start, end; // the offending text
  bool is_too_deep;    // a RangeError, not a SyntaxError
} ParseError;

typedef struct {
  Name *key, *value;
} ImportAttribute;

typedef struct {
  Name *specifier;
  VECTOR(ImportAttribute) attributes;
  uint32_t position;
} ModuleRequest;

typedef struct {
  uint32_t request;  // an index in `requests`
  Name *import_name; // NULL for `* as name`, whose variable is a plain const in the context
  Variable *variable;
  uint32_t position;
} ImportEntry;

typedef enum {
  EXPORT_LOCAL,     // export_name, variable (LOCATION_CONTEXT)
  EXPORT_INDIRECT,  // export_name, request, import_name; also an import that is exported again
  EXPORT_NAMESPACE, // export_name, request
  EXPORT_STAR,      // request
} ExportKind;

typedef struct {
  ExportKind kind;
  Name *export_name, *import_name;
  Variable *variable;
  uint32_t request;
  uint32_t position;
} ExportEntry;

typedef struct Program {
  Chars source; // not copied: it must stay in place as long as the program
  ParseOptions options;
  FunctionNode *root; // its body is loaded
  VECTOR(ModuleRequest) requests;
  VECTOR(ImportEntry) imports;
  VECTOR(ExportEntry) exports;
  NameTable names;
  Arena arena;           // names and the outlines of functions
  Arena trees;           // bodies
  struct Parser *parser; // kept for loading bodies
} Program;

// Returns NULL and fills `error` if the text is not valid.
Program *parser_parse(Chars source, const ParseOptions *options, ParseError *error);
// Returns `function->body`, building it first if need be. Cannot fail.
FunctionBody *parser_load_body(FunctionNode *function);
void program_free(Program *program);
