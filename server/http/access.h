// Who may ask: the token, and the checks that keep other web pages out.
#pragma once

#include "http/request.h"

// Checks Host and Origin, and the token if it is needed. On refusal it fails the answer.
MUST_USE bool access_allows(const Request *request, bool needs_token, Answer *refusal);

// Answers "/?token=...": sets the viewer's cookie, and takes the token out of the address bar.
Result access_sign_in(const Request *request, const char *token);

// As it goes in an address or a cookie.
void text_add_percent_encoded(Text *out, const char *text);
