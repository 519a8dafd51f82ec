#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "ophist/error.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

inline Error not_found(std::string message, std::string hint = {}) {
  return Error(ErrorCode::kNotFound, std::move(message), std::move(hint));
}

/// kNotFound for a name that no version of the op has, with a did-you-mean.
Error no_such_name(History history, std::string_view name);

/// kNotFound for a History that is absent.
Error no_such_op();

/// kNotFound for a question about a device, put to a store that has no releases.
Error no_kernels_in_history();

}  // namespace ophist::detail
