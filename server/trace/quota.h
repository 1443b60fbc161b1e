// Every limit on what the tools take in. docs/limits.md states them for users.
#pragma once

#define MEGABYTE ((size_t)1 << 20)

// Traces
#define QUOTA_NODE_IDS (1 << 20)            // in one compilation
#define QUOTA_PASSES 4096                   // in one compilation
#define QUOTA_INLINING_DEPTH 256            // shown in a call's path
#define QUOTA_BODY_BYTES (512 * MEGABYTE)   // of one compilation, unpacked
#define QUOTA_SOURCE_BYTES (512 * MEGABYTE) // of all sources, unpacked
#define QUOTA_INLININGS 4096                // in one of V8's compilations

// Scripts that the server runs in the sandbox
#define QUOTA_SCRIPT_BYTES (32 * MEGABYTE)
#define QUOTA_SCRIPT_SECONDS 10
#define QUOTA_SCRIPT_HEAP (512 * MEGABYTE)
#define QUOTA_SCRIPT_OUTPUT (1 * MEGABYTE)
#define QUOTA_SCRIPT_TRACE (512 * MEGABYTE) // unpacked
#define QUOTA_JOBS 16                       // scripts and imports under way

// HTTP
#define QUOTA_UPLOAD_BYTES (2048 * MEGABYTE)
#define QUOTA_CONNECTIONS 900
#define QUOTA_IDLE_SECONDS 30
#define QUOTA_CACHE_BYTES (128 * MEGABYTE)
#define QUOTA_SEARCH_RESULTS 1000
#define QUOTA_PAGE_COMPILATIONS 40 // in an exported page
#define QUOTA_PATTERN_BYTES 200
