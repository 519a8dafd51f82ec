// From kernels as TensorFlow registers them, one for each dtype, to the store's compact records.
#pragma once

#include <string>
#include <vector>

#include "message/record_copier.hpp"
#include "ophist/op.hpp"

namespace ophist::detail {

/// The names of an op's list attrs, sorted. They are copies, because a builder's block may move.
std::vector<std::string> list_attr_names(Op op);

/// Writes a KernelSet that takes the same nodes as `kernels`, a list of KernelDef in another block.
Ref write_kernel_set(Blob kernels, const std::vector<std::string>& list_attrs, Builder& builder,
                     RecordCopier& copier);

}  // namespace ophist::detail
