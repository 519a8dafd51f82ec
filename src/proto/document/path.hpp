// Paths to fields.
//
//   path     = step { "." step }
//   step     = name { "[" selector "]" }        a name in brackets is an extension or an Any
//   selector = index | name "=" scalar
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "proto/document/tree.hpp"

namespace ophist::detail {

/// No element is empty. One that has several fields is all those of one name in one message.
using Matches = std::vector<Fields>;

/// The same fields, one to an element.
std::vector<Fields> one_by_one(const Matches& matches);

/// Remembers which messages have which keys, so that many paths such as `layer[name="b"]` cost one
/// pass over the layers and not one each.
using KeyIndex = std::map<std::pair<const TextNode*, std::string>,
                          std::unordered_map<std::string, std::vector<Fields>>>;

class FieldPath {
 public:
  struct Selector {
    std::size_t index = 0;
    std::string key;    ///< Empty if it selects by index.
    std::string value;  ///< In a spelling that equal values share.
  };

  struct Step {
    std::string name;
    std::vector<Selector> selectors;
    std::size_t end = 0;  ///< Where it ends in the text of the path.
  };

  /// `text` must outlive the result.
  static Result<FieldPath> parse(std::string_view text);

  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  [[nodiscard]] const Step& last() const { return steps_.back(); }

  /// What the first `count` steps lead to. If that is nothing, the error says which step failed.
  [[nodiscard]] Result<Matches> follow(Fields from, std::size_t count,
                                       KeyIndex* keys = nullptr) const;
  /// What one step leads to, which may be nothing.
  static Matches take(const Step& step, const Matches& from, KeyIndex* keys);
  /// The error for a step that leads nowhere.
  [[nodiscard]] Error dead_end(const Step& step, const Matches& from) const;

 private:
  std::string_view text_;
  std::vector<Step> steps_;
};

}  // namespace ophist::detail
