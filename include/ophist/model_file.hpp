// Reading a model.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "ophist/graph.hpp"
#include "ophist/result.hpp"

namespace ophist {
namespace detail {
struct ModelData;
}

/// A GraphDef, MetaGraphDef or SavedModel, text or binary. Weights are not kept: a tensor with more
/// than 1 KB of values has only its dtype and shape. It is immutable, so threads may share one.
class Model {
 public:
  enum class Form { kGraphDef, kMetaGraphDef, kSavedModel };

  /// A file, "-" for standard input, or a directory with a `saved_model.pb` or `.pbtxt`. A Serving
  /// directory stands for its highest version.
  static Result<Model> load(std::string_view path);
  /// `bytes`, which errors call `name`, must outlive the Model.
  static Result<Model> parse(std::string_view bytes, std::string_view name = "<input>");
  /// The same for a temporary string, which the Model keeps.
  template <class String,
            class = std::enable_if_t<std::is_same_v<std::remove_const_t<String>, std::string>>>
  static Result<Model> parse(String&& bytes, std::string_view name = "<input>") {
    return parse_owned(std::forward<String>(bytes), name);
  }

  Model(Model&& other) noexcept;
  Model& operator=(Model&& other) noexcept;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  [[nodiscard]] Form form() const noexcept;
  [[nodiscard]] bool is_binary() const noexcept;
  /// In all graphs and function bodies.
  [[nodiscard]] std::size_t node_count() const noexcept;

  /// Exactly one, unless it is a SavedModel.
  [[nodiscard]] List<MetaGraph> meta_graphs() const& noexcept;
  [[nodiscard]] List<MetaGraph> meta_graphs() const&& = delete;
  /// The one that TensorFlow Serving loads, which has just the tag "serve". Failing that, the first
  /// that has that tag among others, and failing that the first.
  [[nodiscard]] MetaGraph served() const& noexcept;
  [[nodiscard]] MetaGraph served() const&& = delete;

 private:
  friend detail::ModelData;
  explicit Model(detail::ModelData* data) noexcept : data_(data) {}
  static Result<Model> parse_owned(std::string bytes, std::string_view name);

  detail::ModelData* data_;  // Owned. Null only after a move.
};

/// "GraphDef", "MetaGraphDef" or "SavedModel".
[[nodiscard]] std::string_view to_string(Model::Form form) noexcept;

/// The numbered versions in a Serving directory, oldest first. For any other path, just that path.
Result<std::vector<std::string>> model_versions(std::string_view path);

}  // namespace ophist
