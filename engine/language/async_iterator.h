// Async iteration over iterators that are not async.
#pragma once

#include "runtime/iterator.h"

// CreateAsyncFromSyncIterator.
IteratorRecord async_iterator_from_sync(const IteratorRecord *record);
