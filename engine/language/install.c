// The built-ins that are part of the language's own machinery.
#include "language/install.h"

#include "language/compile.h"

void language_install(void) {
  install_eval();
  install_function_constructors();
  install_generators();
  install_async_generators();
  install_async_iterators();
}
