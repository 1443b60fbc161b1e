// The assembler reads the files from the folder that web/web.mk bundles them into.
#include "assets/assets.h"

#define EMBED(name, file)                                                                          \
  __asm__(".pushsection .rodata\n" #name "_start: .incbin \"" file "\"\n" #name "_end: .byte 0\n"  \
          ".popsection");                                                                          \
  extern const char name##_start[], name##_end[]

EMBED(page, "index.html");
EMBED(script, "viewer.js");
EMBED(style, "viewer.css");
EMBED(icon, "icon.svg");

static const Asset assets[] = {
    {"/", "text/html; charset=utf-8", page_start, page_end},
    {"/viewer.js", "text/javascript; charset=utf-8", script_start, script_end},
    {"/viewer.css", "text/css; charset=utf-8", style_start, style_end},
    {"/icon.svg", "image/svg+xml", icon_start, icon_end},
};

const Asset *asset_find(const char *path) {
  for (size_t i = 0; i < COUNT_OF(assets); i++)
    if (strcmp(assets[i].path, path) == 0) return &assets[i];
  return NULL;
}
