// Messages as real releases of TensorFlow wrote them.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "ophist/catalog.hpp"
#include "ophist/explain.hpp"
#include "support/support.hpp"

namespace ophist::test {

inline constexpr std::string_view kUnknownOpFrom24 =
    "Converting GraphDef to Graph has failed with an error: 'Op type not registered "
    "'DisableCopyOnRead' in binary running on vm. Make sure the Op and Kernel are registered in "
    "the binary running in this process.' The binary trying to import the GraphDef was built when "
    "GraphDef version was 561. The GraphDef was produced by a binary built when GraphDef version "
    "was 1994.";

inline constexpr std::string_view kUnknownAttrFrom114 =
    "NodeDef mentions attr 'grad_a' not in Op<name=MatMul; signature=a:T, b:T -> product:T; "
    "attr=transpose_a:bool,default=false; attr=transpose_b:bool,default=false; "
    "attr=T:type,allowed=[DT_BFLOAT16, DT_HALF, DT_FLOAT, DT_DOUBLE, DT_INT32, DT_INT64, "
    "DT_COMPLEX64, DT_COMPLEX128]>; NodeDef: {{node y}}. (Check whether your GraphDef-interpreting "
    "binary is up to date with your GraphDef-generating binary.).";

inline constexpr std::string_view kMissingAttrFrom218 =
    "NodeDef missing attr 'num' from Op<name=Unpack; signature=value:T -> output:num*T; "
    "attr=num:int,min=0; attr=T:type; attr=axis:int,default=0>; NodeDef: {{node y}}";

inline constexpr std::string_view kValueFrom24 =
    "Value for attr 'T' of int8 is not in the list of allowed values: bfloat16, half, float, "
    "double, uint8, int16, int32, int64\n\t; NodeDef: {{node PartitionedCall/Maximum}}; "
    "Op<name=Maximum; signature=x:T, y:T -> z:T; attr=T:type,allowed=[DT_BFLOAT16, DT_HALF, "
    "DT_FLOAT, DT_DOUBLE, DT_UINT8, DT_INT16, DT_INT32, DT_INT64]>\n\t [[PartitionedCall/Maximum]]";

inline constexpr std::string_view kNoKernelFrom24 =
    "No OpKernel was registered to support Op 'Conv2D' used by {{node PartitionedCall/Conv2D}} "
    "with these attrs: [dilations=[1, 1, 1, 1], _output_shapes=[[2,8,8,2]], T=DT_BFLOAT16, "
    "strides=[1, 1, 1, 1], padding=\"SAME\", explicit_paddings=[], data_format=\"NHWC\", "
    "use_cudnn_on_gpu=true]\nRegistered devices: [CPU]\nRegistered kernels:\n"
    "  device='CPU'; T in [DT_INT32]\n  device='CPU'; T in [DT_DOUBLE]\n"
    "  device='CPU'; T in [DT_FLOAT]\n  device='CPU'; T in [DT_HALF]\n\n\t "
    "[[PartitionedCall/Conv2D]]";

inline constexpr std::string_view kDeprecatedFrom218 =
    "Op BatchCholesky is not available in GraphDef version 27. It has been removed in version 13. "
    "Use Cholesky instead..";

inline constexpr std::string_view kEachKindOfMessage[] = {
    kUnknownOpFrom24, kUnknownAttrFrom114, kMissingAttrFrom218,
    kValueFrom24,     kNoKernelFrom24,     kDeprecatedFrom218,
};

struct Explainer {
  Store store = catalog();

  /// The only error in `log`.
  [[nodiscard]] ExplainedError one(std::string_view log) const {
    CAPTURE(log);
    const Explanation explanation = must(explain_log(log, store));
    REQUIRE(explanation.errors.size() == 1);
    return explanation.errors[0];
  }
};

/// "value Maximum.T=DT_INT8".
inline std::string subject_of(const ExplainedError& error) {
  return std::string(rule_info(error.rule).id) + ' ' + error.op +
         (error.attr.empty() ? "" : '.' + error.attr) +
         (error.value.empty() ? "" : '=' + error.value);
}

inline bool has_release(const std::vector<Release>& releases, std::string_view label) {
  return std::any_of(releases.begin(), releases.end(),
                     [&](Release release) { return release.label() == label; });
}

}  // namespace ophist::test
