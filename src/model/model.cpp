#include <algorithm>
#include <optional>
#include <utility>

#include "base/errors.hpp"
#include "message/text_decoder.hpp"
#include "message/wire_decoder.hpp"
#include "model/decode_root.hpp"
#include "model/form.hpp"
#include "model/io/find.hpp"
#include "model/model_data.hpp"
#include "model/text/use_finder.hpp"
#include "ophist/model_file.hpp"
#include "ops/access.hpp"

namespace ophist {
namespace detail {
namespace {

// A record that has nothing but `inner`.
Ref wrap_in(const Message& outer, const Field& field, Ref inner, Builder& builder) {
  Draft<Interpreted> draft(builder, {&outer});
  draft.add(field, inner);
  return finish_record(draft);
}

// The lesser forms become SavedModels, so that all are read alike.
Ref as_saved_model(const Message* form, Ref root, Builder& builder) {
  constexpr const Field& kGraphDef = field_of(schema::kMetaGraph, "graph_def");
  constexpr const Field& kMetaGraphs = field_of(schema::kSavedModel, "meta_graphs");
  if (form == &schema::kSavedModel) return root;
  if (form == &schema::kGraph) root = wrap_in(schema::kMetaGraph, kGraphDef, root, builder);
  return wrap_in(schema::kSavedModel, kMetaGraphs, root, builder);
}

bool has_graph(MetaGraph meta_graph) {
  const Graph graph = meta_graph.graph();
  return !graph.nodes().empty() || !graph.functions().empty() ||
         Access::blob(graph)[OPHIST_SLOT(kGraph, versions)] != 0;
}

Status decode_model_as(ModelData& model, Encoding encoding) {
  constexpr std::size_t kLargestGuess = std::size_t{16} << 20;  // The rest may be weights.
  const ModelSource& source = model.source;
  const std::string_view bytes = source.bytes();
  model.encoding = encoding;
  model.text_uses.clear();
  model.root = model_form(bytes, encoding);
  Decoding& decoding = model.decoding.emplace(std::min(size_as_text(bytes), kLargestGuess));
  Builder& builder = decoding.builder;
  Ref root = 0;
  if (encoding == Encoding::kText) {
    UseFinder finder(model.text_uses);
    TextDecoder decoder(bytes, builder, decoding.cache, &finder);
    root = decode_root(decoder, model.root);
    if (decoder.scanner().failed()) return decoder.scanner().error(source.name());
  } else {
    WireDecoder decoder(bytes, builder, decoding.cache, WireDecoder::Bulk::kSkip);
    root = decode_root(decoder, model.root);
    if (decoder.failed()) return source.with_file_offset(decoder.error(source.name()));
  }
  if (builder.overflowed()) return Builder::overflow_error(source.name());
  root = as_saved_model(model.root, root, builder);
  model.meta_graphs =
      Access::list<MetaGraph>(builder.blob(root).child(OPHIST_SLOT(kSavedModel, meta_graphs)));

  // Nearly any bytes decode as a message with nothing known in it, and that must not pass as `ok`.
  if (std::any_of(model.meta_graphs.begin(), model.meta_graphs.end(), has_graph)) return Done{};
  return file_error(ErrorCode::kMalformed, source.name(), "there is no graph in this file",
                    "a model is a GraphDef, a MetaGraphDef or a SavedModel");
}

}  // namespace

template <class Open>
Result<Model> ModelData::read(const Open& open) {
  return guarded([&]() -> Result<Model> {
    Model model(new ModelData);
    ModelData& data = *model.data_;
    if (Status opened = open(data); !opened) return std::move(opened).error();
    auto decoded = decode_either(data.source.bytes(),
                                 [&](Encoding guess) { return decode_model_as(data, guess); });
    if (!decoded) return why_not_a_model(data.source, std::move(decoded).error());
    return model;
  });
}

}  // namespace detail

using detail::ModelData;

Result<Model> Model::load(std::string_view path) {
  return ModelData::read([&](ModelData& data) { return data.source.load(std::string(path)); });
}

Result<Model> Model::parse(std::string_view bytes, std::string_view name) {
  return ModelData::read([&](ModelData& data) { return data.source.borrow(bytes, name); });
}

Result<Model> Model::parse_owned(std::string bytes, std::string_view name) {
  return ModelData::read([&](ModelData& data) {
    data.owned_bytes = std::move(bytes);
    return data.source.borrow(data.owned_bytes, name);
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
  for (const MetaGraph meta_graph : meta_graphs()) {
    count += meta_graph.graph().nodes().size();
    for (const Function function : meta_graph.graph().functions()) count += function.nodes().size();
  }
  return count;
}

List<MetaGraph> Model::meta_graphs() const& noexcept { return data_->meta_graphs; }

MetaGraph Model::served() const& noexcept { return meta_graphs()[data_->served_index()]; }

std::size_t ModelData::served_index() const {
  std::optional<std::size_t> among_others;
  for (std::size_t i = 0; i < meta_graphs.size(); ++i) {
    const List<std::string_view> tags = meta_graphs[i].tags();
    if (std::find(tags.begin(), tags.end(), "serve") == tags.end()) continue;
    if (tags.size() == 1) return i;
    among_others = among_others.value_or(i);
  }
  return among_others.value_or(0);
}

std::string_view to_string(Model::Form form) noexcept {
  if (form == Model::Form::kGraphDef) return "GraphDef";
  return form == Model::Form::kMetaGraphDef ? "MetaGraphDef" : "SavedModel";
}

Result<std::vector<std::string>> model_versions(std::string_view path) {
  return detail::guarded([&] { return detail::serving_versions(std::string(path)); });
}

}  // namespace ophist
