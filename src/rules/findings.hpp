// Problems as they are found, before it is worked out on which line each stands.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "ophist/limits.hpp"
#include "ophist/op.hpp"
#include "ophist/place.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"

namespace ophist::detail {

class Findings {
 public:
  struct Where {
    std::size_t list = 0;  ///< Which of the lists that are being checked.
    Place place;
  };

  /// Later calls of add() are about this definition, which is at `index` in that list.
  void start(Op op, std::size_t list, std::size_t index) {
    op_ = op;
    where_ = {list, {index}};
  }

  void add(Rule rule, std::string message, Place::Part part = Place::Part::kOp,
           std::size_t index = 0) {
    ++count_;
    // Each problem has its own copy of the name, so a long name with many problems needs a limit.
    if (name_bytes_ <= kMaxReportedNameBytes) name_bytes_ += op_.name().size();
    if (name_bytes_ > kMaxReportedNameBytes) return;
    problems_.push_back({rule, std::string(op_.name()), std::move(message), {}});
    places_.push_back({where_.list, {where_.place.op, part, index}});
  }

  /// Calls `check`, and returns whether it added no problem.
  template <class Check>
  bool finds_nothing(const Check& check) {
    const std::size_t before = count_;
    check();
    return count_ == before;
  }

  /// One for each problem.
  [[nodiscard]] const std::vector<Where>& places() const { return places_; }

  Result<std::vector<Problem>> take_problems() {
    if (name_bytes_ <= kMaxReportedNameBytes) return std::move(problems_);
    return Error(ErrorCode::kLimit, "the op names in a report of these " + std::to_string(count_) +
                                        " problems would be past the limit of " +
                                        std::to_string(kMaxReportedNameBytes >> 20) + " MiB");
  }

 private:
  Op op_;
  Where where_;
  std::size_t count_ = 0;
  std::size_t name_bytes_ = 0;
  std::vector<Problem> problems_;
  std::vector<Where> places_;
};

}  // namespace ophist::detail
