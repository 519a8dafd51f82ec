// Making errors.
#pragma once

#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "base/compiler.hpp"
#include "base/sentence.hpp"
#include "ophist/error.hpp"

namespace ophist::detail {

/// An error about a whole file.
OPHIST_COLD Error file_error(ErrorCode code, std::string_view file, std::string_view message,
                             std::string_view hint = {});

OPHIST_COLD Error with_remedy(Remedy remedy, Error error);

/// kLimit for input past kMaxInputBytes.
OPHIST_COLD Error input_too_large(std::string_view file);

/// The message for input past kMaxNesting.
std::string too_deep_message();

/// The message for input past kMaxListSize.
std::string too_many_values_message();

/// Allocates nothing.
Error out_of_memory() noexcept;

/// Runs `work`, or `otherwise` if memory runs out. The only place that catches an exception.
template <class Work, class Otherwise>
OPHIST_INLINE auto unless_out_of_memory(const Work& work,
                                        [[maybe_unused]] const Otherwise& otherwise) noexcept
    -> decltype(work()) {
#if defined(__cpp_exceptions)
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return otherwise();
  }
#else
  return work();
#endif
}

/// Wraps the body of each public call that returns a Result.
template <class Work>
auto guarded(const Work& work) noexcept {
  return unless_out_of_memory(work, out_of_memory);
}

}  // namespace ophist::detail
