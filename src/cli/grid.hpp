#pragma once

#include "cli/output.hpp"
#include "ophist/store.hpp"

namespace ophist::cli {

/// For each type attr of an op, a grid of dtypes against versions, or one line if it never changes.
/// Where CPU kernels are known, the columns are releases, and the cells show those kernels too.
void print_dtype_grids(History history, Output& out);

}  // namespace ophist::cli
