// Invariants, checked in debug builds. No input can break one: a failure is a fault in ophist.
#pragma once

#if defined(OPHIST_DEBUG)
#include <cassert>
#define OPHIST_ASSERT(condition) assert(condition)
#else
#define OPHIST_ASSERT(condition) static_cast<void>(sizeof(static_cast<bool>(condition)))
#endif
