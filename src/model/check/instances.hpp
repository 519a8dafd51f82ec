// Functions with attrs of their own, whose nodes have placeholders that each call fills in.
#pragma once

#include "model/check/layout.hpp"

namespace ophist::detail {

/// Judges each node that has placeholders with the values that calls give them, and adds the faults
/// to the layout, whose reach must be known. Edges are not checked again.
void check_instances(Layout& layout, const JudgeContext& context, Budget& budget);

}  // namespace ophist::detail
