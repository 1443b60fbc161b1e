// Writes JSON straight into a buffer, which is several times as fast as building a tree first.
// In an object each value takes its key; elsewhere the key is NULL. What is not known becomes null.
#pragma once

#include "base/text.h"

#include <cjson/cJSON.h>

typedef struct {
  Text *out;
  bool needs_comma;
} Json;

// `bracket` is one of "{[" or "}]".
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

void json_string(Json *json, const char *key, const char *string);
// Writes the text, or null if it is empty, and clears it.
void json_take_text(Json *json, const char *key, Text *text);
void json_int(Json *json, const char *key, int64_t number); // null if negative
void json_signed(Json *json, const char *key, int64_t number);
void json_number(Json *json, const char *key, double number);
void json_bool(Json *json, const char *key, bool value);
void json_null(Json *json, const char *key);
void json_ints(Json *json, const char *key, const int32_t *numbers, uint32_t count);
// `value` is JSON already.
void json_raw(Json *json, const char *key, const Text *value);

// With the fewest digits that give it back, or that give back the float that it was made from.
void text_add_number(Text *out, double number);

// cJSON's parser, made safe for threads and strict about what follows. NULL if it is not JSON.
cJSON *json_parse_text(const Text *text);
