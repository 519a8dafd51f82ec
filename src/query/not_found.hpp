#pragma once

#include <string_view>

#include "ophist/error.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// kNotFound for a name that no version of the op has, with a did-you-mean.
Error no_such_name(History history, std::string_view name);

/// kNotFound for a History that is absent.
Error no_such_op();

}  // namespace ophist::detail
