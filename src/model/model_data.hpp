// A decoded model. Its nodes are interned records, as ops are, so nodes that have the same attrs
// have the same reference to them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/io/source.hpp"
#include "model/schema.hpp"
#include "model/text/text_use.hpp"
#include "ophist/model_file.hpp"
#include "ops/decode.hpp"

namespace ophist::detail {

struct ModelData {
  static const ModelData& of(const Model& model) { return *model.data_; }
  /// Decodes a new model, once `open(data)` has set its source.
  template <class Open>
  static Result<Model> read(const Open& open);

  /// The place of Model::served() among the meta graphs.
  [[nodiscard]] std::size_t served_index() const;

  std::string owned_bytes;  ///< What `source` borrows, if the caller gave a temporary.
  ModelSource source;
  const Message* root = &schema::kGraph;  ///< The message that the file is.
  Encoding encoding = Encoding::kText;
  std::optional<Decoding> decoding;
  List<MetaGraph> meta_graphs;
  std::vector<TextUse> text_uses;  ///< The first use of each name that some release cannot parse.
};

}  // namespace ophist::detail
