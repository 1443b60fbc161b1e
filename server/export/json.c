// The JSON writer.
#include "export/json.h"

#include "trace/utf8.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

static void add_escaped(Text *out, const char *string) {
  size_t start = out->length;
  text_add_char(out, '"');
  for (const char *run = string;; run = ++string) {
    while ((uint8_t)*string >= ' ' && *string != '"' && *string != '\\') string++;
    text_append(out, run, (size_t)(string - run));
    if (!*string) break;
    if (*string == '\n')
      text_add(out, "\\n");
    else
      text_printf(out, (uint8_t)*string < ' ' ? "\\u%04x" : "\\%c", *string);
  }
  text_add_char(out, '"');
  utf8_repair(out->chars + start, out->length - start); // paths and messages may be any bytes
}

static Text *begin_value(Json *json, const char *key) {
  if (json->needs_comma) text_add_char(json->out, ',');
  json->needs_comma = true;
  if (!key) return json->out;
  add_escaped(json->out, key);
  text_add_char(json->out, ':');
  return json->out;
}

void json_open(Json *json, const char *key, char bracket) {
  text_add_char(begin_value(json, key), bracket);
  json->needs_comma = false;
}

void json_close(Json *json, char bracket) {
  text_add_char(json->out, bracket);
  json->needs_comma = true;
}

void json_null(Json *json, const char *key) { text_add(begin_value(json, key), "null"); }

void json_bool(Json *json, const char *key, bool value) {
  text_add(begin_value(json, key), value ? "true" : "false");
}

void json_string(Json *json, const char *key, const char *string) {
  string ? add_escaped(begin_value(json, key), string) : json_null(json, key);
}

void json_take_text(Json *json, const char *key, Text *text) {
  json_string(json, key, text->length ? text->chars : NULL);
  text_clear(text);
}

void json_raw(Json *json, const char *key, const Text *value) {
  text_append(begin_value(json, key), value->chars, value->length);
}

static void add_integer(Text *out, int64_t number) {
  char digits[20], *first = digits + sizeof digits;
  uint64_t left = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do *--first = (char)('0' + left % 10);
  while (left /= 10);
  if (number < 0) *--first = '-';
  text_append(out, first, (size_t)(digits + sizeof digits - first));
}

void json_signed(Json *json, const char *key, int64_t number) {
  add_integer(begin_value(json, key), number);
}

void json_int(Json *json, const char *key, int64_t number) {
  number < 0 ? json_null(json, key) : json_signed(json, key, number);
}

void json_ints(Json *json, const char *key, const int32_t *numbers, uint32_t count) {
  json_open(json, key, '[');
  for (uint32_t i = 0; i < count; i++) json_int(json, NULL, numbers[i]);
  json_close(json, ']');
}

void text_add_number(Text *out, double number) {
  if (fabs(number) < 1e15 && number == trunc(number)) return add_integer(out, (int64_t)number);
  bool is_float = fabs(number) < 1e38 && (float)number == number;
  char digits[32];
  for (int precision = is_float ? 6 : 15; precision <= 17; precision++) {
    snprintf(digits, sizeof digits, "%.*g", precision, number);
    if (is_float ? strtof(digits, NULL) == (float)number : strtod(digits, NULL) == number) break;
  }
  text_add(out, digits);
}

void json_number(Json *json, const char *key, double number) {
  isfinite(number) ? text_add_number(begin_value(json, key), number) : json_null(json, key);
}

cJSON *json_parse_text(const Text *text) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // it keeps its last error in a global
  pthread_mutex_lock(&lock);
  cJSON *value = cJSON_ParseWithOpts(text_string(text), NULL, true);
  pthread_mutex_unlock(&lock);
  return value;
}
