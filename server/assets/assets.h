// The viewer's files, bundled from web/ and embedded in the program.
#pragma once

#include "base/common.h"

typedef struct {
  const char *path; // "/", "/viewer.js", "/viewer.css" or "/icon.svg"
  const char *media_type;
  const char *start, *end; // a NUL follows the last byte
} Asset;

// NULL when there is no such file.
const Asset *asset_find(const char *path);

// The policy that the viewer is written to run under.
#define VIEWER_CONTENT_SECURITY_POLICY                                                             \
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "  \
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// The viewer also runs with no server, in a page that holds /viewer.css in a <style>, then the
// answers, then /viewer.js in a <script>. Each answer is an element
//   <script type="application/gzip" data-answer="PATH">BASE64</script>
// where PATH follows /api/v1 and has no query, except for `?view=blocks` or `?view=nodes` on a
// drawing. The viewer says so when it wants an answer that the page does not hold.
