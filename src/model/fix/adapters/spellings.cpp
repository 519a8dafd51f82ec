// Newer spellings of older ops.
#include <algorithm>
#include <utility>

#include "model/fix/adapter.hpp"
#include "model/fix/adapters/dtypes.hpp"
#include "model/fix/hints.hpp"

namespace ophist::detail::adapt {
namespace {

// "Op" for "OpV2", "OpV3" and so on.
std::string_view unversioned(std::string_view op) { return op.substr(0, op.size() - 2); }

bool is_fully_known(const Numbers& dims) {
  return std::all_of(dims.begin(), dims.end(), [](std::int64_t size) { return size >= 0; });
}

bool has_rank(const Subject& subject, std::size_t input, std::size_t rank) {
  const std::optional<Numbers> shape = subject.facts().shape(input);
  return shape && shape->size() == rank;
}

// An Identity keeps the edge, so the node stays in its loop and its branch, as a NoOp would not.
Proposals as_identity(const Subject& subject) {
  Attrs attrs = subject.attrs();
  attrs["T"] = type_value(subject.inputs()[0].dtype);
  return as_op(subject, "Identity", 1, std::move(attrs));
}

Proposals as_first_version(const Subject& subject) {
  return as_op(subject, unversioned(subject.op()));
}

Proposals as_stateful(const Subject& subject) {
  const std::string_view op = subject.op().substr(std::string_view("Stateless").size());
  Proposals proposals = as_op(subject, op);
  // The first releases that have Case fail if they are asked to lower it, which is only for speed.
  if (op == "Case") proposals[0].lose_attr(kLowerToSwitches);
  return proposals;
}

Proposals as_unsorted_segments(const Subject& subject) {
  return as_op(subject, "Unsorted" + std::string(unversioned(subject.op())));
}

Proposals scalar_bool_as_identity(const Subject& subject) {
  if (subject.dtype("T") != DType::kBool || !has_rank(subject, 0, 0)) return {};
  return as_identity(subject);
}

Proposals as_batch_mat_mul_v2(const Subject& subject) {
  const DType result = subject.dtype("Tout");
  NewNodes nodes(subject);
  Operands operands;
  for (std::size_t i = 0; i < 2; ++i) {
    const DType dtype = subject.inputs()[i].dtype;
    if (!holds_every_value(result, dtype)) return {};
    operands.push_back(nodes.cast(input(i), dtype, result));
  }
  Attrs attrs = subject.attrs("Ta Tb Tout");
  attrs["T"] = type_value(result);
  nodes.add("BatchMatMulV2", operands, std::move(attrs));
  return proposal_of(std::move(nodes));
}

Proposals product_without_broadcast(const Subject& subject) {
  std::optional<Numbers> x = subject.facts().shape(0);
  std::optional<Numbers> y = subject.facts().shape(1);
  if (!x || !y || x->size() < 2 || y->size() < 2) return {};
  x->resize(x->size() - 2);
  y->resize(y->size() - 2);
  return x == y && is_fully_known(*x) ? as_first_version(subject) : Proposals();
}

Proposals select_without_broadcast(const Subject& subject) {
  const std::optional<Numbers> shape = subject.facts().shape(1);
  if (!shape || !is_fully_known(*shape) || subject.facts().shape(2) != shape) return {};
  if (!has_rank(subject, 0, 0) && subject.facts().shape(0) != shape) return {};
  return as_first_version(subject);
}

// With one diagonal of a square matrix, `align` and the padding value play no part.
Proposals main_diagonal(const Subject& subject) {
  const std::string_view op = unversioned(subject.op());
  const std::size_t data_inputs = op == "MatrixSetDiag" ? 2 : 1;
  if (subject.facts().constant(data_inputs) != 0) return {};
  return as_op(subject, op, data_inputs, subject.attrs("align"));
}

// MatrixSetDiag fills in a matrix of the padding value, whose shape the older op works out.
Proposals square_from_diagonal(const Subject& subject) {
  const InputFacts& facts = subject.facts();
  if (facts.constant(1) != 0 || facts.constant(2) != -1 || facts.constant(3) != -1) return {};
  const DType dtype = subject.dtype("T");
  NewNodes nodes(subject);
  const Operand square = nodes.add("MatrixDiag", {input(0)}, subject.attrs("align"));
  const Operand padding = nodes.add("Fill", {nodes.add("Shape", {square}, dtype), input(4)}, dtype);
  nodes.add("MatrixSetDiag", {padding, input(0)}, dtype);
  return proposal_of(std::move(nodes));
}

Proposals as_bincount(const Subject& subject) {
  if (subject.dtype("Tidx") != DType::kInt32 || subject.attr("binary_output").b()) return {};
  if (!has_rank(subject, 0, 1)) return {};
  return as_op(subject, "Bincount", "Tidx binary_output");
}

// Adds the strings of a vector to `operands`, one by one.
void unpack_keys(NewNodes& nodes, Operand keys, std::size_t count, Operands& operands) {
  if (count == 0) return;
  const Operand first = nodes.add("Unpack", {keys},
                                  Attrs{{"T", type_value(DType::kString)},
                                        {"num", int_value(static_cast<std::int64_t>(count))}});
  for (std::size_t i = 0; i < count; ++i) operands.push_back(first.output(i));
}

Proposals as_parse_example(const Subject& subject) {
  constexpr std::size_t kFirstDefault = 5;
  if (!subject.attr("ragged_value_types").list().types().empty()) return {};
  if (!has_rank(subject, 0, 1) || !has_rank(subject, 1, 1)) return {};
  const std::int64_t sparse = subject.attr("num_sparse").i();
  const std::size_t dense = subject.inputs().size() - kFirstDefault;
  NewNodes nodes(subject);
  Operands operands = first_inputs(2);
  unpack_keys(nodes, input(2), static_cast<std::size_t>(sparse), operands);
  unpack_keys(nodes, input(3), dense, operands);
  for (std::size_t i = 0; i < dense; ++i) operands.push_back(input(kFirstDefault + i));
  Attrs attrs = subject.attrs("num_sparse ragged_value_types ragged_split_types");
  attrs["Nsparse"] = int_value(sparse);
  attrs["Ndense"] = int_value(static_cast<std::int64_t>(dense));
  nodes.add("ParseExample", operands, std::move(attrs));
  return proposal_of(std::move(nodes));
}

Proposals resize_then_set(const Subject& subject) {
  constexpr std::string_view kResizes = "resize_if_index_out_of_bounds";
  constexpr DType kIndex = DType::kInt32;
  if (!subject.attr(kResizes).b()) return {};
  NewNodes nodes(subject);
  const Operand length = nodes.add("TensorListLength", {input(0)}, Attrs());
  const Operand needed = nodes.add("Add", {input(1), nodes.scalar(kIndex, 1)}, kIndex);
  const Operand size = nodes.add("Maximum", {length, needed}, kIndex);
  const Operand list = nodes.add("TensorListResize", {input(0), size}, Attrs());
  nodes.add(subject.op(), {list, input(1), input(2)}, subject.attrs(kResizes));
  return proposal_of(std::move(nodes));
}

Proposals with_splits_type(const Subject& subject) {
  Attrs attrs = subject.attrs();
  if (!attrs.emplace("Tsplits", type_value(subject.dtype("Tsplits"))).second) return {};
  return as_op(subject, subject.op(), subject.inputs().size(), std::move(attrs));
}

constexpr std::array kSpellingAdapters = {
    Adapter{"copy-on-read", "DisableCopyOnRead", "it only saves a copy when a variable is read",
            as_identity},
    Adapter{"first-version", "AddV2 CheckNumericsV2", "the older op gives the same values",
            as_first_version},
    Adapter{"stateful-control-flow", "StatelessIf StatelessWhile StatelessCase",
            "being stateless only lets the optimizer do more", as_stateful},
    Adapter{"scalar-to-bool", "ToBool", "a scalar bool is its own truth", scalar_bool_as_identity},
    Adapter{"batch-matmul-v2", "BatchMatMulV3",
            "the kernel casts both operands to the result's dtype too", as_batch_mat_mul_v2},
    Adapter{"batch-matmul", "BatchMatMulV2", "the batch shapes are equal, so nothing is broadcast",
            product_without_broadcast},
    Adapter{"select", "SelectV2", "the shapes are equal, so nothing is broadcast",
            select_without_broadcast},
    Adapter{"unsorted-segments", "SegmentSumV2 SegmentProdV2 SegmentMaxV2 SegmentMinV2",
            "sorted ids are a special case of unsorted ones", as_unsorted_segments},
    Adapter{"main-diagonal", "MatrixDiagPartV2 MatrixDiagPartV3 MatrixSetDiagV2 MatrixSetDiagV3",
            "the main diagonal is the one that the older op takes", main_diagonal},
    Adapter{"diagonal-matrix", "MatrixDiagV2 MatrixDiagV3",
            "it sets the main diagonal of a square of the padding value", square_from_diagonal},
    Adapter{"bincount", "DenseBincount", "the older op counts a vector the same way", as_bincount},
    Adapter{"parse-example", "ParseExampleV2",
            "the older op parses a batch without ragged features the same way", as_parse_example},
    Adapter{"growing-list", "TensorListSetItem",
            "the list is first made as long as the kernel would make it", resize_then_set},
    Adapter{"stated-default", "RaggedTensorToVariant RaggedTensorFromVariant",
            "the attr is set to the default that it had", with_splits_type},
};

}  // namespace

AdapterTable spelling_adapters() { return AdapterTable::of<kSpellingAdapters, 64>(); }

}  // namespace ophist::detail::adapt
