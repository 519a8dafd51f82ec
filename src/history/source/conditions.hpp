// The preprocessor conditions that are open at a place in C++ source. No macro's value is known, so
// only a condition such as `#if 0` is decided.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace ophist::detail {

class Conditions {
 public:
  /// Whether a branch's own condition holds. Empty if that depends on how the file is compiled.
  using Truth = std::optional<bool>;

  struct Open {
    std::size_t start = 0;        ///< The offset of its `#if`.
    std::size_t parentheses = 0;  ///< How many were open there, and so are in each branch.
    /// One more than the offset of the innermost `#if` that leaves this branch in doubt, or 0.
    std::size_t doubt = 0;
    bool is_dead = false;     ///< This branch is never compiled.
    bool is_settled = false;  ///< No later branch is.
  };

  [[nodiscard]] std::size_t depth() const { return open_.size(); }
  /// Outside every condition, one that is live and in no doubt.
  [[nodiscard]] const Open& innermost() const { return innermost_; }

  void open(std::size_t offset, std::size_t parentheses, Truth truth) {
    open_.push_back(innermost_);
    innermost_ = {offset, parentheses, innermost_.doubt, false, innermost_.is_dead};
    next_branch(truth);
  }

  /// This and close() need a depth() above 0.
  void next_branch(Truth truth) {
    innermost_.is_dead = innermost_.is_settled || truth == false;
    if (!truth) innermost_.doubt = innermost_.start + 1;
    innermost_.is_settled |= truth == true;
  }

  void close() {
    innermost_ = open_.back();
    open_.pop_back();
  }

 private:
  Open innermost_;
  std::vector<Open> open_;  // Those around it, outermost first.
};

}  // namespace ophist::detail
