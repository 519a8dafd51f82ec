// One store from several parts: decoded op lists, the facts of builds, and other stores.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "message/record_copier.hpp"
#include "ops/decode.hpp"
#include "ops/freeze.hpp"

namespace ophist::detail {

/// Build records (build_schema.hpp), as tables. Their block must outlive it and not move.
class BuildFacts {
 public:
  /// Takes the label, traits and devices of `build`. Its kernels and test ops are laid over those
  /// of earlier calls, so a series of builds may list only what changes. Errors call it `name`.
  Status apply(Blob build, std::string_view name);

  ReleaseFacts release;
  /// By device and op, a list of KernelDef.
  std::array<std::unordered_map<std::string_view, Blob>, kDeviceCount> kernels;
  std::set<std::string_view> test_ops;
};

/// Definitions go into decoding().ops, and then a call says what origin they were. Whatever it
/// copies from must outlive it.
class Assembler {
 public:
  /// Fields with any of the `omitted` traits are left out of what is copied.
  explicit Assembler(std::size_t text_size, FieldTraits omitted = 0)
      : decoding_(text_size), copier_(decoding_.builder, omitted) {}

  Decoding& decoding() { return decoding_; }
  std::vector<Origin>& origins() { return origins_; }
  void copy_op(Op op);

  /// Makes the definitions since the last origin a release. Without `build`, no kernels are known.
  void end_release(std::string name, ReleaseFacts facts, const BuildFacts* build = nullptr);

  void copy_release(const Store& store, Release release, std::string name, bool is_added);

  /// Fails if releases and histories are mixed, or if a label cannot work.
  Result<Store> finish();

 private:
  OpFacts facts_from(const BuildFacts& build, Ref op);
  [[nodiscard]] Status check_labels() const;

  Decoding decoding_;
  RecordCopier copier_;
  std::vector<Origin> origins_;
  ReleaseTable table_;
  // By the address of a list of KernelDef, and the list attrs of the op that it was written for.
  std::map<std::pair<const char*, std::vector<std::string>>, Ref> kernel_sets_;
};

}  // namespace ophist::detail
