// The syntax tree. Positions are offsets in UTF-16 code units.
//
// Patterns reuse the expression nodes: a *target* is a NODE_IDENTIFIER, a member expression, or a
// NODE_ARRAY or NODE_OBJECT with NODE_IS_PATTERN. A pattern's element is a target, a NODE_ASSIGN
// (target and default), a NODE_SPREAD (rest) or a NODE_ELISION. In sloppy code the target of `=`,
// `+=`, `++` and for-in/of may also be a NODE_CALL: it is evaluated, then throws a ReferenceError.
#pragma once

#include "syntax/scope.h"

// The comment names the member of Node's union in use, and `position` where it is not `start`.
typedef enum {
  NODE_NUMBER,       // number; operators on number literals are folded as V8 folds them
  NODE_STRING,       // string
  NODE_BIGINT,       // string: the digits with any 0x, 0o or 0b, without separators and `n`
  NODE_TRUE,         //
  NODE_FALSE,        //
  NODE_NULL,         //
  NODE_REGEXP,       // regexp
  NODE_TEMPLATE,     // template
  NODE_ARRAY,        // list of expressions, NODE_SPREAD and NODE_ELISION
  NODE_OBJECT,       // list of NODE_PROPERTY and NODE_SPREAD
  NODE_FUNCTION,     // function; also arrows and methods
  NODE_CLASS,        // class
  NODE_IDENTIFIER,   // reference
  NODE_THIS,         // reference; a global location at the top of a script: the global object
  NODE_NEW_TARGET,   // reference
  NODE_PRIVATE_NAME, // reference; as a key, and on the left of `in`
  NODE_IMPORT_META,  //
  NODE_SUPER,        // super; only as a member's object or as a callee
  NODE_MEMBER,       // member; at `.` or `[`. For `a.b` the key is a NODE_STRING with NODE_IS_WORD
  NODE_CALL,         // call; at the callee's last token if that is a name, else at `(`
  NODE_NEW,          // call
  NODE_TAGGED_TEMPLATE, // call: the one argument is the NODE_TEMPLATE; at the template
  NODE_NATIVE_CALL,     // call: `%Name(...)`; the callee is a NODE_STRING
  NODE_IMPORT_CALL,     // pair: the specifier, and the options or NULL
  NODE_OPTIONAL_CHAIN,  // operand: a whole chain; its NODE_IS_OPTIONAL links jump to its end
  NODE_UNARY,           // operand, op
  NODE_COUNT,           // operand, op, NODE_IS_PREFIX; at its last token
  NODE_BINARY,          // pair, op: arithmetic and bitwise; at the operator
  NODE_COMPARE,         // pair, op: also `in` and `instanceof`; at the operator
  NODE_LOGICAL,         // pair, op: && || ??; at the operator
  NODE_ASSIGN,          // assign, op: OP_NONE for `=`, else binary or logical; at the operator
  NODE_CONDITIONAL,     // branch
  NODE_SEQUENCE,        // list; at the last comma
  NODE_YIELD,           // operand or NULL
  NODE_YIELD_STAR,      // operand
  NODE_AWAIT,           // operand

  // Parts of other nodes
  NODE_SPREAD,     // operand
  NODE_ELISION,    //
  NODE_PROPERTY,   // property, op is a PropertyKind
  NODE_DECLARATOR, // assign, the value may be NULL (a var then does nothing); at the value if there
                   // is one
  NODE_CASE,       // clause

  // Statements
  NODE_EMPTY,       // also stands for imports and for exports that run nothing
  NODE_EXPRESSION,  // operand
  NODE_DECLARATION, // list of NODE_DECLARATOR, op is a VariableKind. Class declarations and
                    // `export default value` come as `let name = value`
  NODE_FUNCTION_DECLARATION, // declared_function
  NODE_BLOCK,                // block
  NODE_IF,                   // branch
  NODE_DO_WHILE,             // loop
  NODE_WHILE,                // loop
  NODE_FOR,                  // loop
  NODE_FOR_IN,               // each
  NODE_FOR_OF,               // each, NODE_IS_AWAIT
  NODE_CONTINUE,             // jump_target: a loop
  NODE_BREAK,                // jump_target: a loop, NODE_SWITCH or NODE_LABELED
  NODE_RETURN,               // operand or NULL
  NODE_THROW,                // operand
  NODE_WITH,                 // with
  NODE_SWITCH,               // switch_
  NODE_LABELED,              // operand: the statement
  NODE_TRY,                  // try_
  NODE_DEBUGGER,             //
  NODE_INITIALIZE_MEMBER,    // operand: a NODE_PROPERTY of the class. See FUNCTION_INITIALIZER
} NodeKind;

typedef enum {
  OP_NONE,
  // NODE_BINARY
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_MODULO,
  OP_POWER,
  OP_BIT_OR,
  OP_BIT_XOR,
  OP_BIT_AND,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_SHIFT_RIGHT_LOGICAL,
  // NODE_LOGICAL
  OP_AND,
  OP_OR,
  OP_NULLISH,
  // NODE_COMPARE
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_STRICT_EQUAL,
  OP_STRICT_NOT_EQUAL,
  OP_LESS,
  OP_GREATER,
  OP_LESS_EQUAL,
  OP_GREATER_EQUAL,
  OP_INSTANCEOF,
  OP_IN,
  // NODE_UNARY
  OP_NOT,
  OP_BIT_NOT,
  OP_PLUS,
  OP_NEGATE,
  OP_TYPEOF,
  OP_VOID,
  OP_DELETE,
  // NODE_COUNT
  OP_INCREMENT,
  OP_DECREMENT,
} SyntaxOperator;

typedef enum {
  PROPERTY_VALUE,     // `key: value`, a shorthand, or an element of a pattern
  PROPERTY_PROTOTYPE, // `__proto__: value`
  PROPERTY_METHOD,
  PROPERTY_GETTER,
  PROPERTY_SETTER,
  PROPERTY_FIELD,        // the value may be NULL
  PROPERTY_STATIC_BLOCK, // no key; the value is a NODE_FUNCTION to call on the class
} PropertyKind;

enum {
  NODE_IS_PARENTHESIZED = 1 << 0,
  // References
  NODE_NEEDS_HOLE_CHECK = 1 << 1, // may run in the variable's dead zone
  NODE_INITIALIZES = 1 << 2,      // a target that ends the dead zone: no check, even for a const
  // A `with` object or a var made by eval may come first: see Scope.object in the scopes on the
  // way, the variable's own included. `variable` is what the name means otherwise, and is not in a
  // register.
  NODE_IS_DYNAMIC = 1 << 3,
  NODE_IS_WRITTEN = 1 << 4,
  // Others
  NODE_IS_PATTERN = 1 << 5,
  NODE_HAS_SPREAD = 1 << 6,  // arrays, objects, calls
  NODE_IS_OPTIONAL = 1 << 7, // a member or call after `?.`
  NODE_IS_EVAL = 1 << 8,     // a call that is a direct eval if the callee is the real one
  NODE_IS_PREFIX = 1 << 9,
  NODE_IS_AWAIT = 1 << 10,
  NODE_IS_COMPUTED = 1 << 11,
  NODE_IS_STATIC = 1 << 12,
  NODE_IS_WORD = 1 << 13, // a NODE_STRING written without quotes
  // A NODE_PROPERTY whose value is an anonymous function or class that takes its name from the
  // computed key at run time. All other names are in FunctionNode.name.
  NODE_NAMES_VALUE = 1 << 14,
  NODE_IS_TARGETED = 1 << 15, // some break or continue refers to this statement
};

typedef struct Node Node;
typedef struct FunctionNode FunctionNode;

typedef struct {
  Name *cooked; // NULL if a tagged template has a malformed escape here
  Name *raw;    // only in tagged templates
} TemplateString;

typedef struct {
  Scope *scope;       // entered before the heritage; private names are its VARIABLE_PRIVATE_*
  Variable *variable; // its name inside it, or NULL
  Node *heritage;     // or NULL
  FunctionNode *constructor; // made up if the class has none; spans the whole class
  NodeList members;          // NODE_PROPERTY, without the constructor
  FunctionNode *instance_initializer, *static_initializer; // or NULL
} ClassNode;

// Only as much of the union as the kind uses is allocated. A `scope` may be NULL.
struct Node {
  uint8_t kind; // NodeKind
  uint8_t op;
  uint16_t flags;
  uint32_t position;
  uint32_t start, end; // an expression's text, without parentheses around it
  uint32_t slots[2];   // zero; for the bytecode generator's own use
  union {
    double number;
    Name *string;
    Node *operand;
    Node *jump_target;
    NodeList list;
    FunctionNode *function;
    ClassNode *class_;
    struct {
      Name *name;
      Variable *variable;
    } reference;
    struct {
      Name *pattern, *flags;
    } regexp;
    struct {
      TemplateString *strings; // one more than there are substitutions
      NodeList substitutions;
    } template_;
    struct {
      Node *this_;
      Node *home_object;              // for `super.x`
      Node *constructor, *new_target; // for `super()`, whose `this_` asks for no hole check
    } super;
    struct {
      Node *object, *key;
    } member;
    struct {
      Node *callee;
      NodeList arguments;
    } call;
    struct {
      Node *left, *right;
    } pair;
    struct {
      Node *target, *value;
    } assign;
    struct {
      Node *condition, *then, *otherwise; // `otherwise` may be NULL in a NODE_IF
    } branch;
    struct {
      // Unless computed, a NODE_STRING (numbers are spelled out) or a NODE_PRIVATE_NAME.
      Node *key;
      Node *value;
      // In the class's context, for its initializers: a field's computed key, or the closure of
      // a private method or accessor. Else NULL.
      Variable *storage;
    } property;
    struct {
      FunctionNode *function;
      Variable *variable;
      // Annex B.3.2: if not NULL, the statement copies `variable` to this var, past any `with`.
      Variable *hoisted;
    } declared_function;
    struct {
      Scope *scope;
      NodeList statements;
    } block;
    struct {
      Node *body;
      Node *condition, *next; // expressions or NULL
      Node *initializer;      // a statement or NULL
      Scope *scope;           // of `for (let ...`: each iteration gets a copy of its context
    } loop;
    struct {
      Node *body;
      Node *target, *subject;
      // For let, const and using: entered around the subject with its variables in their dead
      // zone, then anew for each iteration.
      Scope *scope;
      // V8's `.for`, in `for (var x in ...)`: takes the key, which the body first moves to x.
      Variable *temporary;
      Node *initializer; // `for (var x = 1 in ...)`: a NODE_DECLARATION to run first, or NULL
    } each;
    struct {
      Node *object, *body;
      Scope *scope;
    } with;
    struct {
      Node *subject; // outside of the scope
      Scope *scope;
      NodeList cases;
    } switch_;
    struct {
      Node *test; // NULL for `default`
      NodeList statements;
    } clause;
    struct {
      Node *block, *handler, *finalizer; // NODE_BLOCKs; one of the last two may be NULL
      Node *parameter;                   // a target or NULL
      Scope *scope;                      // around the parameter and the handler
    } try_;
  };
};

#define NODE_EACH(node, list)                                                                      \
  for (Node **at_##node = (list).items, *node;                                                     \
       at_##node != (list).items + (list).count && (node = *at_##node, true); at_##node++)

typedef enum {
  FUNCTION_SCRIPT,
  FUNCTION_MODULE,
  FUNCTION_EVAL,
  FUNCTION_NORMAL,
  FUNCTION_ARROW, // an expression body comes as a NODE_RETURN
  FUNCTION_METHOD,
  FUNCTION_GETTER,
  FUNCTION_SETTER,
  FUNCTION_BASE_CONSTRUCTOR,
  FUNCTION_DERIVED_CONSTRUCTOR,
  // A method without parameters that gives `this` (an instance, or the class) its private
  // methods, then its fields and static blocks. Each statement is a NODE_INITIALIZE_MEMBER.
  // The values of fields and static blocks belong to this function; keys and methods belong to
  // the code around the class.
  FUNCTION_INITIALIZER,
  FUNCTION_STATIC_BLOCK,
} SyntaxFunctionKind;

// What exists only once `parser_load_body` has been called. On entry, in this order: make the
// context; fill the special variables and parameters that have a location; run `parameters`
// unless they are simple; enter `body_scope`; instantiate the scope's functions.
typedef struct {
  Scope *scope;
  Scope *body_scope; // NULL if the parameters are simple
  // Pattern elements. In a simple list each is a NODE_IDENTIFIER whose variable is a
  // VARIABLE_PARAMETER; if its location is not LOCATION_PARAMETER the argument is copied there.
  // Generators and async functions keep nothing in LOCATION_PARAMETER or LOCATION_RECEIVER.
  NodeList parameters;
  NodeList statements;
  // NULL if unused. A derived constructor always has `this_`, which starts as the hole.
  Variable *this_, *new_target, *arguments;
  Variable *callee;        // the function's own name; gets the closure
  Variable *constructor;   // for `super()`; gets the closure
  uint32_t register_count; // taken by variables, from r0 on
  // Whether `arguments` must alias the parameters, which are then all in the context. False also
  // for a sloppy function that provably cannot tell; its `arguments` still has `callee`.
  bool has_mapped_arguments;
  bool arguments_escapes; // it is used for more than reading its properties
} FunctionBody;

struct FunctionNode {
  struct Program *program;
  Name *name;               // its `name` property, with "get " or "set "; empty if it has none
  Name *inferred_name;      // for traces, when `name` is empty: `Foo.bar`. May be NULL
  uint32_t start, end;      // its source text; the closing brace is at end - 1
  uint32_t position;        // the `(` of its parameters
  uint32_t parameter_count; // without a rest parameter
  uint32_t length;          // its `length` property
  uint32_t this_assignment_count; // `this.x = ...` in its body, and a class's fields
  uint8_t kind;                   // SyntaxFunctionKind
  bool is_strict : 1;
  bool is_async : 1; // also a module with top-level await
  bool is_generator : 1;
  bool has_simple_parameters : 1;
  bool has_rest_parameter : 1;
  bool is_default_constructor : 1; // no statements; a derived one passes its arguments on
  bool is_declaration : 1;
  bool is_named_expression : 1;
  bool has_expression_body : 1;
  bool contains_eval : 1;
  // For a method that uses `super.x`, else NULL: enter this scope, store the home object in its
  // one variable, create the closure, leave.
  Scope *home_scope;
  FunctionBody *body; // NULL until `parser_load_body`

  // The rest is the parser's own.
  Scope *outer_scope;
  struct FunctionSummary *summary;
};
