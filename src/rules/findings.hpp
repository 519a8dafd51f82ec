// Problems as they are found, before it is worked out on which line each stands.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "ophist/op_list.hpp"
#include "ophist/rule.hpp"

namespace ophist::detail {

/// Those of one file.
class Findings {
 public:
  /// Later calls of add() are about this definition, which is at `index` in its file.
  void start(Op op, std::size_t index) {
    op_ = op;
    index_ = index;
  }

  void add(Rule rule, std::string message, Place::Part part = Place::Part::kOp,
           std::size_t index = 0) {
    problems_.push_back({rule, std::string(op_.name()), std::move(message), {}});
    places_.push_back({index_, part, index});
  }

  std::vector<Problem> take() { return std::move(problems_); }

  std::vector<Problem> take_located(const OpList& file) {
    std::vector<Location> locations = file.locate(places_);
    for (std::size_t i = 0; i < locations.size(); ++i) {
      problems_[i].location = std::move(locations[i]);
    }
    return take();
  }

 private:
  Op op_;
  std::size_t index_ = 0;
  std::vector<Problem> problems_;
  std::vector<Place> places_;
};

}  // namespace ophist::detail
