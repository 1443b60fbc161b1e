// Tables from JSON answers, so that both always say the same.
#include "export/csv.h"

static void add_plain(Text *cell, const cJSON *value) {
  if (cJSON_IsString(value)) text_add(cell, value->valuestring);
  if (cJSON_IsNumber(value)) text_add_number(cell, value->valuedouble);
  if (cJSON_IsBool(value)) text_add(cell, cJSON_IsTrue(value) ? "true" : "false");
  for (const cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next) {
    add_plain(cell, item);
    if (item->next) text_add(cell, " | ");
  }
}

// An apostrophe before a cell tells a spreadsheet that it is text.
static void add_cell(Text *out, const cJSON *value, Text *cell) {
  text_clear(cell);
  add_plain(cell, value);
  const char *text = text_string(cell);
  if (cJSON_IsNumber(value) || cJSON_IsBool(value) || !*text) return text_add(out, text);
  char first = text[strspn(text, " ")];
  text_add(out, first && strchr("=+-@\t\r\n", first) ? "\"'" : "\"");
  for (; *text; text++) *text == '"' ? text_add(out, "\"\"") : text_add_char(out, *text);
  text_add_char(out, '"');
}

static void add_row(Text *out, const cJSON *object, const char *columns) {
  Text name = {0}, cell = {0};
  while (*columns) {
    text_clear(&name);
    text_append(&name, columns, strcspn(columns, " "));
    columns += name.length + (columns[name.length] == ' ');
    object ? add_cell(out, cJSON_GetObjectItemCaseSensitive(object, name.chars), &cell)
           : text_add(out, name.chars);
    text_add(out, *columns ? "," : "\r\n");
  }
  text_free(&name);
  text_free(&cell);
}

void answer_to_csv(Answer *answer, const char *member, const char *columns) {
  cJSON *parsed = json_parse_text(&answer->body), *object;
  text_clear(&answer->body);
  answer->media_type = "text/csv; charset=utf-8";
  add_row(&answer->body, NULL, columns);
  const cJSON *list = member ? cJSON_GetObjectItemCaseSensitive(parsed, member) : parsed;
  cJSON_ArrayForEach (object, list) add_row(&answer->body, object, columns);
  cJSON_Delete(parsed);
}
