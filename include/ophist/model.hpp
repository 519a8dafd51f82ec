// Which releases can load a model, and a copy of it that an older one can.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"
#include "ophist/rule.hpp"
#include "ophist/store.hpp"

namespace ophist {
namespace detail {
struct ModelData;
}

/// The nodes of a GraphDef, MetaGraphDef or SavedModel, text or binary. Weights are not read.
class Model {
 public:
  enum class Form { kGraphDef, kMetaGraphDef, kSavedModel };

  /// A file, "-" for standard input, or a directory with a `saved_model.pb` or `.pbtxt`.
  /// A large file is mapped, and must not be cut short while the Model lives.
  static Result<Model> load(std::string_view path);
  /// `bytes`, which errors call `name`, must outlive the Model.
  static Result<Model> parse(std::string_view bytes, std::string_view name = "<input>");

  Model(Model&& other) noexcept;
  Model& operator=(Model&& other) noexcept;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  [[nodiscard]] Form form() const noexcept;
  [[nodiscard]] bool is_binary() const noexcept;
  /// In all graphs and function bodies.
  [[nodiscard]] std::size_t node_count() const noexcept;

 private:
  friend detail::ModelData;
  explicit Model(detail::ModelData* data) noexcept : data_(data) {}
  detail::ModelData* data_;  // Owned. Null only after a move.
};

/// From best to worst.
enum class Verdict {
  kOk,       ///< The release's op definitions accept the model.
  kRisky,    ///< It loads, but ignores an attr that is not at its default.
  kFixable,  ///< It fails as it is, and loads after fix_model().
  kFails,
};

/// "ok", "risky", "fixable" or "fails".
[[nodiscard]] std::string_view to_string(Verdict verdict) noexcept;

/// One cause, however many nodes have it.
struct ModelProblem {
  Rule rule = Rule::kUnknownOp;
  std::string op;
  std::string attr;  ///< Empty if it is not about one.
  std::string message;
  std::string node;      ///< The first that has it. Empty if it is about the whole graph.
  std::string function;  ///< The one whose body has that node, or empty.
  std::size_t count = 0;
  std::vector<Verdict> verdicts;     ///< What this problem alone means, by Release::index().
  std::vector<Release> accepted_by;  ///< The releases that have the op and do not object to this.
};

struct CheckReport {
  std::vector<Verdict> verdicts;  ///< By Release::index().
  std::vector<ModelProblem> problems;
};

/// How many releases check_model() can take at once.
inline constexpr std::size_t kMaxCheckedReleases = 256;

struct CheckOptions {
  std::vector<Op> custom_ops = {};  ///< Each stands in wherever a release lacks its name.
  /// Where to look for the default of an attr that neither the model nor any release declares.
  const Store* more_defaults = nullptr;
};

/// Checks every node against every release of `releases`. Op definitions cannot tell whether a
/// device has a kernel for a node.
Result<CheckReport> check_model(const Model& model, const Store& releases,
                                const CheckOptions& options = {});

}  // namespace ophist
