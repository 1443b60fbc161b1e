// Finished responses, by address and by the version of what they are about.
#pragma once

#include "http/request.h"

// Returns whether it had a response to send; `result` is then how that went.
bool cache_send(const Request *request, uint64_t version, Result *result);
// Sends an answer, and keeps it if it did not fail.
Result cache_send_new(const Request *request, uint64_t version, Answer *answer);
void cache_clear(void);
