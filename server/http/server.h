// The HTTP server. Each connection has a thread, so a slow answer holds up no other.
#pragma once

#include "http/data_folder.h"

typedef struct Server Server;

// Takes the port, without answering yet. Port 0 picks a free one. Returns NULL on failure.
Server *server_listen(const char *host, uint16_t port, Text *error);
// Appends the address to visit.
void server_add_address(const Server *server, const char *token, Text *out);
bool server_is_on_loopback(const Server *server);

// Begins to answer, on other threads, about the traces of the library.
MUST_USE bool server_start(Server *server, const DataFolder *data, Text *error);
// Ends jobs and connections, and frees the server and the library.
void server_stop(Server *server);
