// The dtype question with the names looked up once, for callers that ask it in a loop.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "ophist/dtype.hpp"
#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// What one attr, input or output allowed at each version of its op. Valid while the store lives.
class DTypeHistory {
 public:
  /// kNotFound, with a did-you-mean, unless `name` has dtypes in at least one version.
  static Result<DTypeHistory> resolve(History history, std::string_view name);

  /// How many versions the op has.
  [[nodiscard]] std::size_t size() const noexcept { return sets_.size() - 1; }

  /// The same as `history.at(version).allowed_dtypes(name)`.
  [[nodiscard]] const DTypeSet& at(std::size_t version) const noexcept {
    return sets_[version < sets_.size() ? version : 0];
  }

 private:
  DTypeHistory() = default;
  std::vector<DTypeSet> sets_;  // By version. The first stands for every version that is not there.
};

}  // namespace ophist
