// A search for adapters learns about a node only by asking about its inputs. So of two nodes with
// the same attrs, the second needs no search if it gives the same answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "model/limits/input_facts.hpp"
#include "model/release_set.hpp"

namespace ophist::detail {

class SearchMemo {
 public:
  /// It must turn on nothing but what the facts answer, and be the same at each call of result().
  using Search = std::function<ReleaseSet(const InputFacts&)>;

  /// What `search(inputs)` gives.
  ReleaseSet result(const InputFacts& inputs, const Search& search);

 private:
  class Recorder;

  // One call of InputFacts.
  struct Question {
    enum class Kind {
      kShape,
      kShapeInModel,
      kConstant,
      kKnownRank,
      kOutputRank,
      kDim,
      kElement,
      kIsFused
    };

    Kind kind;
    std::size_t input = 0;
    std::int64_t place = 0;  // An axis or an index.
  };
  // Any answer, as numbers. Empty for one that is not known.
  using Answer = std::optional<std::vector<std::int64_t>>;

  // A node of a tree of decisions: what the search asked next, or else what it found.
  struct Step {
    std::optional<Question> question;
    std::map<Answer, std::size_t> next;
    ReleaseSet found;
  };

  static Answer ask(const InputFacts& inputs, const Question& question);

  std::vector<Step> steps_;  // The root comes first.
};

}  // namespace ophist::detail
