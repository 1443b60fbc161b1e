// Cuts source text into tokens, one at a time. Only the parser knows whether `/` starts a regular
// expression or `}` continues a template, so it asks for those to be scanned again.
#pragma once

#include "syntax/parser.h"

#include <setjmp.h>

typedef enum {
#define TOKEN(name, text, precedence, op) TOKEN_##name,
#include "syntax/tokens.def"
  TOKEN_COUNT
} TokenKind;

typedef struct {
  const char *text;
  uint8_t precedence;
  uint8_t op; // SyntaxOperator
} TokenInfo;

extern const TokenInfo token_info[TOKEN_COUNT];

static inline bool token_is_identifier(TokenKind kind) { return kind < TOKEN_BREAK; }
static inline bool token_is_word(TokenKind kind) { return kind <= TOKEN_ESCAPED_KEYWORD; }
static inline bool token_starts_key(TokenKind kind) { return kind <= TOKEN_LEFT_BRACKET; }
static inline bool token_is_assignment(TokenKind kind) { return kind >= TOKEN_ASSIGN; }

typedef struct {
  uint8_t kind; // TokenKind; a word with escapes is TOKEN_IDENTIFIER or TOKEN_ESCAPED_KEYWORD
  bool follows_newline;
  bool ends_template;
  uint32_t start, end;
  union {
    Name *name; // of a word, private name, string, BigInt or template part
    double number;
  };
  // Set by literals only: why strict code refuses this one, or an untagged template this part.
  const char *objection;
} Token;

typedef struct {
  Token token;
  uint32_t previous_start, previous_end;
  uint8_t previous_kind;
} LexerState;

typedef struct {
  LexerState at; // copy it to come back later
  Chars source;
  NameTable *names;
  VECTOR(uint16_t) buffer; // text with escapes, as it is decoded
  bool allows_html_comments;
  ParseError *error;
  jmp_buf on_error;
} Lexer;

void lexer_init(Lexer *lexer, Chars source, NameTable *names);
void lexer_free(Lexer *lexer);

void lexer_advance(Lexer *lexer);
// Goes on from `position`, as if the previous token had ended there.
void lexer_seek(Lexer *lexer, uint32_t position);
// Makes the first token current, past any byte order mark and hashbang line.
void lexer_start(Lexer *lexer);
Token lexer_peek(Lexer *lexer);

// These replace the current token, a `/` or `/=` and a `}`.
void lexer_rescan_regexp(Lexer *lexer, Name **pattern, Name **flags);
void lexer_rescan_template(Lexer *lexer);
// The current template part as it was written.
Name *lexer_raw_template(Lexer *lexer);

// Fills in the error and jumps to `on_error`.
_Noreturn void lexer_fail(Lexer *lexer, uint32_t start, uint32_t end, const char *format, ...)
    PRINTF_LIKE(4);
