// A decoded model. Its nodes are interned records, as ops are, so nodes that have the same attrs
// have the same reference to them.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "model/schema.hpp"
#include "ophist/model.hpp"
#include "ops/decode.hpp"

namespace ophist::detail {

/// What a SavedModel's directory may call its model, in the order in which TensorFlow looks.
inline constexpr std::array<std::string_view, 2> kSavedModelFiles = {"saved_model.pb",
                                                                     "saved_model.pbtxt"};

struct ModelData {
  struct Graph {
    Blob nodes;
    Blob functions;
    Blob versions;
    Blob own_ops;  ///< The definitions that its producer had, if it lists them.
  };

  static const ModelData& of(const Model& model) { return *model.data_; }

  FileReader files;
  std::string path;       ///< Of the file.
  std::string directory;  ///< That it was loaded through, or empty.
  std::string_view bytes;
  const Message* root = &schema::kGraph;
  Encoding encoding = Encoding::kText;
  std::optional<Decoding> decoding;
  std::vector<Graph> graphs;
};

/// A node, by its place in the file.
struct NodePlace {
  static constexpr std::size_t kTopLevel = ~std::size_t{0};
  std::size_t graph = 0;
  std::size_t function = kTopLevel;
  std::size_t node = 0;
};

}  // namespace ophist::detail
