// The database: one chain of definitions for each op, and the releases that had them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/dtype.hpp"
#include "ophist/dtype_mask.hpp"
#include "ophist/op.hpp"
#include "ophist/view.hpp"

namespace ophist {

enum class Device { kCpu, kGpu };

/// What a release does with a graph, apart from which ops and kernels it has.
struct ReleaseTraits {
  std::int32_t graphdef_version = 0;   ///< 0 if not known.
  DType last_dtype = DType::kInvalid;  ///< The highest dtype it has. kInvalid if not known.
  bool ignores_unknown_attrs = false;  ///< Else an undeclared attr stops the import.
  /// Every dtype it has. Empty if not known; a Source may leave it empty for all up to last_dtype.
  DTypeMask dtypes = {};
  bool falls_back_to_xla = false;  ///< It tries XLA for a node that has no kernel.
  bool is_from_checkout = false;   ///< Its ops are those of `ops.pbtxt`. See Release::may_omit().
};

class Release : public detail::View {
 public:
  [[nodiscard]] std::string_view label() const noexcept;
  /// Its place in Store::releases(), from 0.
  [[nodiscard]] std::size_t index() const noexcept;
  [[nodiscard]] std::size_t op_count() const noexcept;
  [[nodiscard]] ReleaseTraits traits() const noexcept;
  /// Whether with_releases() put it among those of another store.
  [[nodiscard]] bool is_added() const noexcept;

  /// False only if the release is known to lack the dtype. A reference type counts as its plain
  /// one.
  [[nodiscard]] bool has_dtype(DTypeValue dtype) const noexcept;
  /// Whether the store has this release's kernels for the device. kernels.hpp asks about them.
  [[nodiscard]] bool knows_kernels(Device device) const noexcept;
  /// Whether the release may have `op` even if the store does not list it there, because the list
  /// came from a checkout, which leaves out internal and XLA ops.
  [[nodiscard]] bool may_omit(std::string_view op) const noexcept;
};

/// The definitions of one op, oldest first. Absent, and so false, if there is no such op.
class History : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] std::size_t size() const noexcept;

  /// Whether the catalog marks it as one that TensorFlow registers only for its own tests.
  [[nodiscard]] bool is_test_op() const noexcept;

  /// Version 1 is the oldest and size() the newest. Absent outside that range.
  [[nodiscard]] Op at(std::size_t version) const noexcept;
  /// The definition in a release of the same store. Absent if that release lacks the op.
  /// Its allowed dtypes, and those of its attrs, leave out the dtypes that the release lacks.
  [[nodiscard]] Op in(Release release) const noexcept;
  /// The releases of the store that this came from, whether or not they have the op.
  [[nodiscard]] List<Release> store_releases() const noexcept;

  Op operator[](std::size_t index) const noexcept { return at(index + 1); }
  [[nodiscard]] detail::Iterator<History> begin() const noexcept { return {*this, 0}; }
  [[nodiscard]] detail::Iterator<History> end() const noexcept { return {*this, size()}; }
};

/// What to call a store whose sources() are empty. A store made from it lists this among its own.
inline constexpr std::string_view kCatalogName = "the built-in catalog";

/// Immutable, so any number of threads may read one at once. Get one from load.hpp, snapshot.hpp
/// or catalog.hpp. Views cannot be taken from a temporary, where they would dangle.
class Store {
 public:
  /// A store with no ops.
  Store() noexcept;
  Store(Store&& other) noexcept;
  Store& operator=(Store&& other) noexcept;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  /// Absent if there is no such op.
  [[nodiscard]] History history(std::string_view op) const& noexcept;
  [[nodiscard]] History history(std::string_view op) const&& = delete;

  /// Every op, sorted bytewise by name.
  [[nodiscard]] List<History> histories() const& noexcept;
  [[nodiscard]] List<History> histories() const&& = delete;

  /// Oldest first. Empty for history files, which carry no releases.
  [[nodiscard]] List<Release> releases() const& noexcept;
  [[nodiscard]] List<Release> releases() const&& = delete;

  /// The same as `history(op).at(version).allowed_dtypes(name)`, in one call.
  [[nodiscard]] DTypeSet allowed_dtypes(std::string_view op, std::string_view name,
                                        std::size_t version) const& noexcept;
  [[nodiscard]] DTypeSet allowed_dtypes(std::string_view op, std::string_view name,
                                        std::size_t version) const&& = delete;

  /// The files and directories that were read; for a checkout, the history found in it.
  [[nodiscard]] const std::vector<std::string>& sources() const& noexcept { return sources_; }
  [[nodiscard]] std::vector<std::string> sources() const&& { return sources_; }
  /// Those of sources() that are paths: not standard input, and not the name given to a buffer.
  [[nodiscard]] const std::vector<std::string>& source_paths() const& noexcept { return paths_; }
  [[nodiscard]] std::vector<std::string> source_paths() const&& { return paths_; }
  /// The size of the block that holds all of the data.
  [[nodiscard]] std::size_t size_in_bytes() const noexcept { return size_; }

 private:
  friend detail::Access;
  void swap(Store& other) noexcept;

  const void* block_;
  std::size_t size_;
  std::uint32_t* owned_ = nullptr;  // The block, unless it is borrowed.
  std::uint32_t index_ = 0;         // Where the hash table of op names starts,
  std::uint32_t index_mask_ = 0;    // and its size less one.
  std::vector<std::string> sources_;
  std::vector<std::string> paths_;
};

}  // namespace ophist
