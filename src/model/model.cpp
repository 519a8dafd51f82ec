#include "ophist/model.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/platform.hpp"
#include "message/text_decoder.hpp"
#include "message/wire_decoder.hpp"
#include "model/form.hpp"
#include "model/model_data.hpp"
#include "proto/copy.hpp"

namespace ophist {
namespace detail {
namespace {

// Passes over the fields that the schema lacks, and over weights.
class Skipper final : public TextObserver {
 public:
  void other_field(Scanner& scanner, const Message& /*in*/) override {
    copy_field(scanner, nullptr);
  }
  void observed_field(const Message& /*in*/, const Field& /*field*/, const char* /*at*/) override {}
  void enum_name(const Enum& /*enumeration*/, std::string_view /*name*/) override {}
  bool skip_bulk(Scanner& scanner, const Message& /*in*/) override {
    const char* const start = scanner.position();
    copy_field(scanner, nullptr);
    if (scanner.failed() || static_cast<std::size_t>(scanner.position() - start) > kLargestKeptBulk)
      return true;
    scanner.rest_at(start);
    return false;
  }
};

template <class Decoder>
Ref decode_root(Decoder& decoder, const Message* form) {
  if (form == &schema::kGraph) return decoder.whole(Generated<schema::kGraph>());
  if (form == &schema::kMetaGraph) return decoder.whole(Generated<schema::kMetaGraph>());
  return decoder.whole(Generated<schema::kSavedModel>());
}

void add_graph(ModelData& model, Blob graph, Blob own_ops) {
  model.graphs.push_back(
      {graph.child(OPHIST_SLOT(kGraph, node)),
       graph.child(OPHIST_SLOT(kGraph, library)).child(OPHIST_SLOT(kLibrary, function)),
       graph.child(OPHIST_SLOT(kGraph, versions)), own_ops});
}

void add_meta_graph(ModelData& model, Blob meta_graph) {
  const Blob info = meta_graph.child(OPHIST_SLOT(kMetaGraph, meta_info_def));
  add_graph(model, meta_graph.child(OPHIST_SLOT(kMetaGraph, graph_def)),
            info.child(OPHIST_SLOT(kMetaInfo, stripped_op_list)).child(OPHIST_SLOT(kOpList, op)));
}

// Nearly any bytes decode as a message with nothing known in it, and that must not pass as `ok`.
Status find_graphs(ModelData& model, Blob root) {
  model.graphs.clear();
  if (model.root == &schema::kGraph) add_graph(model, root, root.at(0));
  if (model.root == &schema::kMetaGraph) add_meta_graph(model, root);
  if (model.root == &schema::kSavedModel) {
    const Blob meta_graphs = root.child(OPHIST_SLOT(kSavedModel, meta_graphs));
    for (std::size_t i = 0; i < meta_graphs.size(); ++i) {
      add_meta_graph(model, meta_graphs.child(i));
    }
  }
  const auto has_content = [](const ModelData::Graph& graph) {
    return graph.nodes.ref != 0 || graph.functions.ref != 0 || graph.versions.ref != 0;
  };
  if (std::any_of(model.graphs.begin(), model.graphs.end(), has_content)) return Done{};
  return file_error(ErrorCode::kMalformed, model.path, "there is no graph in this file",
                    "a model is a GraphDef, a MetaGraphDef or a SavedModel, not a list of ops");
}

Status decode_model_as(ModelData& model, Encoding encoding) {
  constexpr std::size_t kLargestGuess = std::size_t{16} << 20;  // The rest may be weights.
  model.encoding = encoding;
  model.root = model_form(model.bytes, encoding);
  Decoding& decoding = model.decoding.emplace(std::min(size_as_text(model.bytes), kLargestGuess));
  Ref root = 0;
  if (encoding == Encoding::kText) {
    Skipper skipper;
    TextDecoder decoder(model.bytes, decoding.builder, decoding.cache, &skipper);
    root = decode_root(decoder, model.root);
    if (decoder.scanner().failed()) return decoder.scanner().error(model.path);
  } else {
    WireDecoder decoder(model.bytes, decoding.builder, decoding.cache, WireDecoder::Bulk::kSkip);
    root = decode_root(decoder, model.root);
    if (decoder.failed()) return decoder.error(model.path);
  }
  if (decoding.builder.overflowed()) return Builder::overflow_error(model.path);
  return find_graphs(model, decoding.builder.blob(root));
}

Result<Encoding> decode_model(ModelData& model) {
  if (model.bytes.size() > kMaxInputBytes) return input_too_large(model.path);
  if (starts_with(model.bytes, "\x89HDF") || model.bytes.substr(0, 8).rfind("TFL3") == 4) {
    return file_error(ErrorCode::kMalformed, model.path,
                      "this is a Keras or a TensorFlow Lite file",
                      "export the model as a SavedModel");
  }
  return decode_either(model.bytes,
                       [&](Encoding encoding) { return decode_model_as(model, encoding); });
}

Result<std::string> saved_model_file(const std::string& directory) {
  for (const std::string_view name : kSavedModelFiles) {
    std::string path = join_path(directory, name);
    if (path_kind(path) != PathKind::kMissing) return path;
  }
  return file_error(ErrorCode::kFile, directory,
                    "this directory has no saved_model.pb or saved_model.pbtxt");
}

}  // namespace
}  // namespace detail

Result<Model> Model::load(std::string_view path) {
  return detail::guarded([&]() -> Result<Model> {
    Model model(new detail::ModelData);
    detail::ModelData& data = *model.data_;
    std::string file(path);
    if (file != "-" && detail::path_kind(file) == detail::PathKind::kDirectory) {
      const auto inside = detail::saved_model_file(file);
      if (!inside) return inside.error();
      data.directory = std::exchange(file, *inside);
    }
    const auto bytes = data.files.read(file);
    if (!bytes) return bytes.error();
    data.path = detail::display_name(file);
    data.bytes = *bytes;
    if (const auto decoded = detail::decode_model(data); !decoded) return decoded.error();
    return model;
  });
}

Result<Model> Model::parse(std::string_view bytes, std::string_view name) {
  return detail::guarded([&]() -> Result<Model> {
    Model model(new detail::ModelData);
    model.data_->path = name;
    model.data_->bytes = bytes;
    if (const auto decoded = detail::decode_model(*model.data_); !decoded) return decoded.error();
    return model;
  });
}

Model::Model(Model&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

Model& Model::operator=(Model&& other) noexcept {
  std::swap(data_, other.data_);
  return *this;
}

Model::~Model() { delete data_; }

Model::Form Model::form() const noexcept {
  if (data_->root == &detail::schema::kGraph) return Form::kGraphDef;
  return data_->root == &detail::schema::kMetaGraph ? Form::kMetaGraphDef : Form::kSavedModel;
}

bool Model::is_binary() const noexcept { return data_->encoding == detail::Encoding::kBinary; }

std::size_t Model::node_count() const noexcept {
  std::size_t count = 0;
  for (const detail::ModelData::Graph& graph : data_->graphs) {
    count += graph.nodes.size();
    for (std::size_t i = 0; i < graph.functions.size(); ++i) {
      count += graph.functions.child(i).child(OPHIST_SLOT(kFunction, node_def)).size();
    }
  }
  return count;
}

}  // namespace ophist
