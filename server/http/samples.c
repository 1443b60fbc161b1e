// The programs of samples/, which http.mk packs as a name and a text for each, all ending in NUL.
#include "http/routes.h"
#include "trace/files.h"

__asm__(".pushsection .rodata\n"
        "packed_samples: .incbin \"samples.bin\"\n"
        ".byte 0\n"
        ".popsection");
extern const char packed_samples[] __attribute__((visibility("hidden")));

// The comment that a sample opens with.
static void add_description(Text *out, const char *text) {
  while (has_prefix(text, "// ")) {
    size_t length = strcspn(text, "\n");
    text_printf(out, "%s%.*s", out->length ? " " : "", (int)length - 3, text + 3);
    text += length + (text[length] != 0);
  }
}

Result handle_samples(Request *request) {
  Answer answer = answer_new();
  Json json = {&answer.body, false};
  Text description = {0};
  json_open(&json, NULL, '[');
  for (const char *name = packed_samples, *text; *name; name = text + strlen(text) + 1) {
    text = name + strlen(name) + 1;
    add_description(&description, text);
    json_open(&json, NULL, '{');
    json_string(&json, "name", name);
    json_take_text(&json, "description", &description);
    json_string(&json, "text", text);
    json_close(&json, '}');
  }
  json_close(&json, ']');
  text_free(&description);
  return send_answer(request, &answer);
}
