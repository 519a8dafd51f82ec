#include "ophist/graph.hpp"

#include "model/find_entry.hpp"
#include "model/input_name.hpp"
#include "model/schema.hpp"
#include "ops/access.hpp"

// Reads a field of the record `blob` as whichever type is wanted.
#define OPHIST_FIELD(blob, message, field) \
  (detail::SlotValue{(blob).child(OPHIST_SLOT(message, field))})

namespace ophist {
namespace {

using detail::Access;
using detail::Blob;

constexpr std::string_view kInitSignature = "__saved_model_init_op";
constexpr std::string_view kTrainSignature = "__saved_model_train_op";

Blob entry_value(Blob entry) { return entry.child(OPHIST_SLOT(kNamedString, value)); }

Blob meta_info_of(MetaGraph meta_graph) {
  return Access::blob(meta_graph).child(OPHIST_SLOT(kMetaGraph, meta_info_def));
}

Blob saver_of(MetaGraph meta_graph) {
  return Access::blob(meta_graph).child(OPHIST_SLOT(kMetaGraph, saver_def));
}

Blob versions_of(Graph graph) { return Access::blob(graph).child(OPHIST_SLOT(kGraph, versions)); }

Blob encoding_of(TensorInfo tensor, const detail::Field& member) {
  return oneof_value(Access::blob(tensor), member.number);
}

constexpr const detail::Field& kDenseEncoding = field_of(detail::schema::kTensorInfo, "name");
constexpr const detail::Field& kSparseEncoding =
    field_of(detail::schema::kTensorInfo, "coo_sparse");
constexpr const detail::Field& kCompositeEncoding =
    field_of(detail::schema::kTensorInfo, "composite_tensor");

}  // namespace

template class List<Function>;
template class List<MetaGraph>;
template class List<NamedString>;
template class List<NamedTensor>;
template class List<Node>;
template class List<Signature>;
template class List<TensorInfo>;
template class List<Op>;

InputName InputName::in_graph(std::string_view text) noexcept {
  return detail::split_input_name(text, /*in_function=*/false);
}

InputName InputName::in_function(std::string_view text) noexcept {
  return detail::split_input_name(text, /*in_function=*/true);
}

std::string_view Node::name() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNode, name);
}
std::string_view Node::op() const noexcept { return OPHIST_FIELD(Access::blob(*this), kNode, op); }
List<std::string_view> Node::inputs() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNode, input);
}
std::string_view Node::device() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNode, device);
}
List<NamedValue> Node::attrs() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNode, attr);
}
Value Node::attr(std::string_view name) const noexcept { return detail::find_value(attrs(), name); }

std::string_view NamedString::name() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNamedString, key);
}
std::string_view NamedString::value() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNamedString, value);
}

std::string_view Function::name() const noexcept { return signature().name(); }
Op Function::signature() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kFunction, signature);
}
List<Node> Function::nodes() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kFunction, node_def);
}
List<NamedValue> Function::attrs() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kFunction, attr);
}
List<NamedString> Function::rets() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kFunction, ret);
}
List<NamedString> Function::control_rets() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kFunction, control_ret);
}
Value Function::attr(std::string_view name) const noexcept {
  return detail::find_value(attrs(), name);
}
std::string_view Function::ret(std::string_view output) const noexcept {
  return entry_value(detail::find_entry(Access::blob(rets()), output)).text();
}

Value Function::arg_attr(std::size_t index, std::string_view name) const noexcept {
  const Blob entries = Access::blob(*this).child(OPHIST_SLOT(kFunction, arg_attr));
  for (std::size_t i = entries.size(); i-- > 0;) {  // The last entry of a key wins.
    const Blob entry = entries.child(i);
    if (entry[OPHIST_SLOT(kArgAttrEntry, key)] != index) continue;
    return detail::find_value(OPHIST_FIELD(entry_value(entry), kArgAttrs, attr), name);
  }
  return {};
}

List<Node> Graph::nodes() const noexcept { return OPHIST_FIELD(Access::blob(*this), kGraph, node); }
List<Function> Graph::functions() const noexcept {
  return OPHIST_FIELD(Access::blob(*this).child(OPHIST_SLOT(kGraph, library)), kLibrary, function);
}
Function Graph::function(std::string_view name) const noexcept {
  for (const Function function : functions()) {
    if (function.name() == name) return function;
  }
  return {};
}
std::int32_t Graph::producer() const noexcept {
  return OPHIST_FIELD(versions_of(*this), kVersions, producer);
}
std::int32_t Graph::min_consumer() const noexcept {
  return OPHIST_FIELD(versions_of(*this), kVersions, min_consumer);
}
List<std::int32_t> Graph::bad_consumers() const noexcept {
  return OPHIST_FIELD(versions_of(*this), kVersions, bad_consumers);
}

std::string_view TensorInfo::name() const noexcept {
  return encoding_of(*this, kDenseEncoding).text();
}
DTypeValue TensorInfo::dtype() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kTensorInfo, dtype);
}
Shape TensorInfo::shape() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kTensorInfo, tensor_shape);
}
std::string_view TensorInfo::sparse_values() const noexcept {
  return OPHIST_FIELD(encoding_of(*this, kSparseEncoding), kSparseInfo, values_tensor_name);
}
std::string_view TensorInfo::sparse_indices() const noexcept {
  return OPHIST_FIELD(encoding_of(*this, kSparseEncoding), kSparseInfo, indices_tensor_name);
}
std::string_view TensorInfo::sparse_dense_shape() const noexcept {
  return OPHIST_FIELD(encoding_of(*this, kSparseEncoding), kSparseInfo, dense_shape_tensor_name);
}
List<TensorInfo> TensorInfo::components() const noexcept {
  return OPHIST_FIELD(encoding_of(*this, kCompositeEncoding), kCompositeInfo, components);
}

std::string_view NamedTensor::name() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNamedTensor, key);
}
TensorInfo NamedTensor::tensor() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNamedTensor, value);
}

std::string_view Signature::name() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kNamedSignature, key);
}
std::string_view Signature::method_name() const noexcept {
  return OPHIST_FIELD(entry_value(Access::blob(*this)), kSignature, method_name);
}
List<NamedTensor> Signature::inputs() const noexcept {
  return OPHIST_FIELD(entry_value(Access::blob(*this)), kSignature, inputs);
}
List<NamedTensor> Signature::outputs() const noexcept {
  return OPHIST_FIELD(entry_value(Access::blob(*this)), kSignature, outputs);
}
bool Signature::is_callable() const noexcept {
  return *this && name() != kInitSignature && name() != kTrainSignature;
}

Graph MetaGraph::graph() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kMetaGraph, graph_def);
}
List<std::string_view> MetaGraph::tags() const noexcept {
  return OPHIST_FIELD(meta_info_of(*this), kMetaInfo, tags);
}
std::string_view MetaGraph::tensorflow_version() const noexcept {
  return OPHIST_FIELD(meta_info_of(*this), kMetaInfo, tensorflow_version);
}
List<Op> MetaGraph::ops() const noexcept {
  return OPHIST_FIELD(meta_info_of(*this).child(OPHIST_SLOT(kMetaInfo, stripped_op_list)), kOpList,
                      op);
}
List<Signature> MetaGraph::signatures() const noexcept {
  return OPHIST_FIELD(Access::blob(*this), kMetaGraph, signature_def);
}
Signature MetaGraph::signature(std::string_view name) const noexcept {
  return Access::view<Signature>(detail::find_entry(Access::blob(signatures()), name));
}
std::string_view MetaGraph::restore_op() const noexcept {
  return OPHIST_FIELD(saver_of(*this), kSaver, restore_op_name);
}
std::string_view MetaGraph::filename_tensor() const noexcept {
  return OPHIST_FIELD(saver_of(*this), kSaver, filename_tensor_name);
}

std::string_view MetaGraph::init_op() const noexcept {
  if (const Signature init = signature(kInitSignature)) return init.outputs()[0].tensor().name();
  const List<std::string_view> main_op = collection("saved_model_main_op");
  return (main_op.empty() ? collection("legacy_init_op") : main_op)[0];
}

List<std::string_view> MetaGraph::collection(std::string_view name) const noexcept {
  const Blob all = Access::blob(*this).child(OPHIST_SLOT(kMetaGraph, collection_def));
  const Blob collection = entry_value(detail::find_entry(all, name));
  return OPHIST_FIELD(collection.child(OPHIST_SLOT(kCollection, node_list)), kNodeList, value);
}

}  // namespace ophist

#undef OPHIST_FIELD
