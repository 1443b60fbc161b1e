// Loads libmicrohttpd.
#include "http/mhd.h"

#include <dlfcn.h>

struct Microhttpd mhd;

bool microhttpd_load(Text *error) {
  void *library = dlopen("libmicrohttpd.so.12", RTLD_NOW);
#define FIND(name) &&(mhd.name = dlsym(library, "MHD_" #name))
  bool loaded = library MICROHTTPD_FUNCTIONS(FIND);
  if (!loaded) text_printf(error, "the server needs libmicrohttpd: %s", dlerror());
  return loaded;
}
