#include "graph_structs.hpp"

#include <map>
#include <memory>
#include <variant>
#include <vector>

#include "measure.hpp"
#include "ophist/pbtxt/structs.hpp"

// The fields that graphs commonly have. A graph with any other stops the harness.
namespace ophist::bench::graph {

enum class DataType : std::uint8_t {
  kInvalid,
  kFloat,
  kDouble,
  kInt32,
  kUInt8,
  kInt16,
  kInt8,
  kString,
  kComplex64,
  kInt64,
  kBool,
  kQint8,
  kQuint8,
  kQint32,
  kBfloat16,
  kQint16,
  kQuint16,
  kUInt16,
  kComplex128,
  kHalf,
  kResource,
  kVariant,
  kUInt32,
  kUInt64,
};

struct AttrValue;
using Attrs = std::map<std::string, AttrValue>;
using Strings = std::vector<std::string>;

struct Dim {
  std::int64_t size = 0;
  std::string name;
};

struct Shape {
  std::vector<Dim> dim;
  bool unknown_rank = false;
};

struct Tensor {
  DataType dtype = DataType::kInvalid;
  Shape tensor_shape;
  std::string tensor_content;
  std::vector<float> float_val;
  std::vector<double> double_val;
  std::vector<std::int32_t> int_val;
  Strings string_val;
  std::vector<std::int64_t> int64_val;
  std::vector<bool> bool_val;
  std::vector<std::int32_t> half_val;
};

struct Call {
  std::string name;
  Attrs attr;
};

struct ListValue {
  Strings s;
  std::vector<std::int64_t> i;
  std::vector<float> f;
  std::vector<bool> b;
  std::vector<DataType> type;
  std::vector<Shape> shape;
  std::vector<Tensor> tensor;
  std::vector<Call> func;
};

// The large alternatives are behind pointers, so that an attr stays small.
struct AttrValue {
  std::variant<std::monostate, DataType, std::int64_t, bool, std::string, float, Shape,
               std::unique_ptr<ListValue>, std::unique_ptr<Tensor>, std::unique_ptr<Call>>
      value;
};

struct DebugInfo {
  Strings original_node_names;
  Strings original_func_names;
};

struct Node {
  std::string name;
  std::string op;
  Strings input;
  std::string device;
  Attrs attr;
  DebugInfo experimental_debug_info;
};

struct ArgDef {
  std::string name;
  std::string description;
  DataType type = DataType::kInvalid;
};

struct Signature {
  std::string name;
  std::vector<ArgDef> input_arg;
  std::vector<ArgDef> output_arg;
  bool is_stateful = false;
  Strings control_output;
};

struct Function {
  Signature signature;
  std::vector<Node> node_def;
  std::map<std::string, std::string> ret;
  Attrs attr;
  std::map<std::string, std::string> control_ret;
};

struct Library {
  std::vector<Function> function;
};

struct Versions {
  std::int32_t producer = 0;
  std::int32_t min_consumer = 0;
};

struct Graph {
  std::vector<Node> node;
  Library library;
  Versions versions;
};

}  // namespace ophist::bench::graph

namespace graph = ophist::bench::graph;

template <>
struct ophist::pbtxt::Mapping<graph::DataType> {
  using T = graph::DataType;
  static constexpr Named<T> values[]{{"DT_INVALID", T::kInvalid},
                                     {"DT_FLOAT", T::kFloat},
                                     {"DT_DOUBLE", T::kDouble},
                                     {"DT_INT32", T::kInt32},
                                     {"DT_UINT8", T::kUInt8},
                                     {"DT_INT16", T::kInt16},
                                     {"DT_INT8", T::kInt8},
                                     {"DT_STRING", T::kString},
                                     {"DT_COMPLEX64", T::kComplex64},
                                     {"DT_INT64", T::kInt64},
                                     {"DT_BOOL", T::kBool},
                                     {"DT_QINT8", T::kQint8},
                                     {"DT_QUINT8", T::kQuint8},
                                     {"DT_QINT32", T::kQint32},
                                     {"DT_BFLOAT16", T::kBfloat16},
                                     {"DT_QINT16", T::kQint16},
                                     {"DT_QUINT16", T::kQuint16},
                                     {"DT_UINT16", T::kUInt16},
                                     {"DT_COMPLEX128", T::kComplex128},
                                     {"DT_HALF", T::kHalf},
                                     {"DT_RESOURCE", T::kResource},
                                     {"DT_VARIANT", T::kVariant},
                                     {"DT_UINT32", T::kUInt32},
                                     {"DT_UINT64", T::kUInt64}};
};

template <>
struct ophist::pbtxt::Mapping<graph::Dim> {
  static constexpr std::tuple fields{field("size", &graph::Dim::size),
                                     field("name", &graph::Dim::name)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Shape> {
  static constexpr std::tuple fields{field("dim", &graph::Shape::dim),
                                     field("unknown_rank", &graph::Shape::unknown_rank)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Tensor> {
  static constexpr std::tuple fields{field("dtype", &graph::Tensor::dtype),
                                     field("tensor_shape", &graph::Tensor::tensor_shape),
                                     field(bytes("tensor_content"), &graph::Tensor::tensor_content),
                                     field("float_val", &graph::Tensor::float_val),
                                     field("double_val", &graph::Tensor::double_val),
                                     field("int_val", &graph::Tensor::int_val),
                                     field(bytes("string_val"), &graph::Tensor::string_val),
                                     field("int64_val", &graph::Tensor::int64_val),
                                     field("bool_val", &graph::Tensor::bool_val),
                                     field("half_val", &graph::Tensor::half_val)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Call> {
  static constexpr std::tuple fields{field("name", &graph::Call::name),
                                     field("attr", &graph::Call::attr)};
};

template <>
struct ophist::pbtxt::Mapping<graph::ListValue> {
  static constexpr std::tuple fields{
      field(bytes("s"), &graph::ListValue::s),    field("i", &graph::ListValue::i),
      field("f", &graph::ListValue::f),           field("b", &graph::ListValue::b),
      field("type", &graph::ListValue::type),     field("shape", &graph::ListValue::shape),
      field("tensor", &graph::ListValue::tensor), field("func", &graph::ListValue::func)};
};

template <>
struct ophist::pbtxt::Mapping<graph::AttrValue> {
  static constexpr std::tuple fields{oneof(&graph::AttrValue::value, "type", "i", "b", bytes("s"),
                                           "f", "shape", "list", "tensor", "func")};
};

template <>
struct ophist::pbtxt::Mapping<graph::DebugInfo> {
  static constexpr std::tuple fields{
      field("original_node_names", &graph::DebugInfo::original_node_names),
      field("original_func_names", &graph::DebugInfo::original_func_names)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Node> {
  static constexpr std::tuple fields{
      field("name", &graph::Node::name),
      field("op", &graph::Node::op),
      field("input", &graph::Node::input),
      field("device", &graph::Node::device),
      field("attr", &graph::Node::attr),
      field("experimental_debug_info", &graph::Node::experimental_debug_info)};
};

template <>
struct ophist::pbtxt::Mapping<graph::ArgDef> {
  static constexpr std::tuple fields{field("name", &graph::ArgDef::name),
                                     field("description", &graph::ArgDef::description),
                                     field("type", &graph::ArgDef::type)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Signature> {
  static constexpr std::tuple fields{field("name", &graph::Signature::name),
                                     field("input_arg", &graph::Signature::input_arg),
                                     field("output_arg", &graph::Signature::output_arg),
                                     field("is_stateful", &graph::Signature::is_stateful),
                                     field("control_output", &graph::Signature::control_output)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Function> {
  static constexpr std::tuple fields{
      field("signature", &graph::Function::signature),
      field("node_def", &graph::Function::node_def), field("ret", &graph::Function::ret),
      field("attr", &graph::Function::attr), field("control_ret", &graph::Function::control_ret)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Library> {
  static constexpr std::tuple fields{field("function", &graph::Library::function)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Versions> {
  static constexpr std::tuple fields{field("producer", &graph::Versions::producer),
                                     field("min_consumer", &graph::Versions::min_consumer)};
};

template <>
struct ophist::pbtxt::Mapping<graph::Graph> {
  static constexpr std::tuple fields{field("node", &graph::Graph::node),
                                     field("library", &graph::Graph::library),
                                     field("versions", &graph::Graph::versions)};
};

namespace ophist::bench {

std::size_t read_structs(const std::string& graph) {
  return must(pbtxt::parse<graph::Graph>(graph)).node.size();
}

std::shared_ptr<void> keep_structs(const std::string& graph) {
  return std::make_shared<graph::Graph>(must(pbtxt::parse<graph::Graph>(graph)));
}

std::string through_structs(const std::string& graph) {
  return must(pbtxt::to_text(must(pbtxt::parse<graph::Graph>(graph))));
}

}  // namespace ophist::bench
