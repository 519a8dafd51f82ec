#include "store/freeze.hpp"

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "store/from_block.hpp"

namespace ophist::detail {
namespace {

// Definitions of one op that stand together in one origin.
struct Run {
  Ref name;
  Word origin;
  Word first;
  Word size;
};

class Freezer {
 public:
  Freezer(Builder& builder, const std::vector<Ref>& ops, const std::vector<Origin>& origins)
      : builder_(builder),
        ops_(ops),
        origins_(origins),
        has_releases_(!origins.empty() && !origins[0].label.empty()) {}

  Result<Store> freeze() {
    if (ops_.size() > kMaxListSize) return Builder::overflow_error(origins_.back().name);
    const std::vector<Run> runs = sorted_runs();
    std::vector<Ref> chains;
    chains.reserve(runs.size());
    for (auto first = runs.begin(); first != runs.end();) {
      versions_.clear();
      column_.assign(has_releases_ ? origins_.size() : 0, 0);
      auto run = first;
      for (; run != runs.end() && run->name == first->name; ++run) {
        if (!(has_releases_ ? add_release(*run) : add_versions(*run, *first))) {
          return conflict(*first, *run);
        }
      }
      chains.push_back(write_chain(first->name));
      first = run;
    }

    std::array<Word, 3> root{};
    root[OPHIST_SLOT(kRoot, chains)] = append_list(Type::kChain, chains);
    root[OPHIST_SLOT(kRoot, index)] = write_index(chains);
    root[OPHIST_SLOT(kRoot, releases)] = write_releases();
    const Ref root_ref = append_record(Type::kRoot, root);
    if (builder_.overflowed()) return Builder::overflow_error(origins_.back().name);

    const std::size_t size = builder_.size_in_words() * sizeof(Word);
    return own_block(builder_.release(root_ref), size);
  }

 private:
  [[nodiscard]] std::string_view text(Ref ref) const { return builder_.blob(ref).text(); }

  [[nodiscard]] std::vector<Run> sorted_runs() const {
    std::vector<Run> runs;
    runs.reserve(ops_.size());
    Word origin = 0;
    for (Word i = 0; i < ops_.size(); ++i) {
      while (i >= origins_[origin].end) ++origin;
      const Ref name = builder_.blob(ops_[i])[OPHIST_SLOT(kOp, name)];
      if (runs.empty() || runs.back().name != name || runs.back().origin != origin) {
        runs.push_back({name, origin, i, 0});
      }
      ++runs.back().size;
    }
    const auto in_order = [this](const Run& a, const Run& b) {
      return a.name != b.name && text(a.name) < text(b.name);
    };
    if (!std::is_sorted(runs.begin(), runs.end(), in_order)) {
      std::stable_sort(runs.begin(), runs.end(), in_order);
    }
    return runs;
  }

  bool add_versions(const Run& run, const Run& first) {
    for (Word i = 0; i < run.size; ++i) versions_.push_back(ops_[run.first + i]);
    return run.origin == first.origin;
  }

  bool add_release(const Run& run) {
    if (run.size > 1 || column_[run.origin] != 0) return false;
    const Ref op = ops_[run.first];
    if (versions_.empty() || versions_.back() != op) versions_.push_back(op);
    column_[run.origin] = static_cast<Word>(versions_.size());
    return true;
  }

  [[nodiscard]] Error conflict(const Run& first, const Run& second) const {
    const std::string op = "op " + in_quotes(text(first.name));
    const std::string& file = origins_[second.origin].name;
    if (has_releases_) {
      return file_error(ErrorCode::kBadRequest, file, op + " is defined twice in one release",
                        "give a history without a label");
    }
    return file_error(ErrorCode::kBadRequest, file,
                      op + " is in both " + origins_[first.origin].name + " and " + file +
                          ", and no order between them is known",
                      "if they are two releases, label them, oldest first: LABEL=PATH");
  }

  Ref append_list(Type type, const std::vector<Word>& items) {
    if (items.empty()) return 0;
    return builder_.append(list_header(type, items.size()), items.data(), items.size());
  }

  template <std::size_t N>
  Ref append_record(Type type, const std::array<Word, N>& slots) {
    std::size_t size = N;
    while (size > 0 && slots[size - 1] == 0) --size;
    return builder_.append(record_header(type, size), slots.data(), size);
  }

  Ref write_chain(Ref name) {
    std::array<Word, 3> chain{};
    chain[OPHIST_SLOT(kChain, name)] = name;
    chain[OPHIST_SLOT(kChain, version_in_release)] =
        builder_.list(Type::kUint32, column_.data(), column_.size());
    chain[OPHIST_SLOT(kChain, versions)] = append_list(Type::kOp, versions_);
    return append_record(Type::kChain, chain);
  }

  Ref write_index(const std::vector<Ref>& chains) {
    std::size_t size = 1;
    while (size <= 2 * chains.size()) size *= 2;
    std::vector<Ref> index(size);
    for (const Ref chain : chains) {
      auto place = static_cast<Word>(
          hash_bytes(builder_.blob(chain).child(OPHIST_SLOT(kChain, name)).text()));
      while (index[place & (size - 1)] != 0) ++place;
      index[place & (size - 1)] = chain;
    }
    return append_list(Type::kChain, index);
  }

  Ref write_releases() {
    std::vector<Ref> releases;
    for (std::size_t i = 0; has_releases_ && i < origins_.size(); ++i) {
      const Origin& origin = origins_[i];
      std::array<Word, 6> release{};
      release[OPHIST_SLOT(kRelease, label)] = builder_.bytes(origin.label);
      release[OPHIST_SLOT(kRelease, index)] = static_cast<Word>(i);
      release[OPHIST_SLOT(kRelease, op_count)] =
          static_cast<Word>(origin.end - (i == 0 ? 0 : origins_[i - 1].end));
      release[OPHIST_SLOT(kRelease, graphdef_version)] =
          static_cast<Word>(origin.traits.graphdef_version);
      release[OPHIST_SLOT(kRelease, last_dtype)] = static_cast<Word>(origin.traits.last_dtype);
      release[OPHIST_SLOT(kRelease, ignores_unknown_attrs)] =
          origin.traits.ignores_unknown_attrs ? 1 : 0;
      releases.push_back(append_record(Type::kRelease, release));
    }
    return append_list(Type::kRelease, releases);
  }

  Builder& builder_;
  const std::vector<Ref>& ops_;
  const std::vector<Origin>& origins_;
  bool has_releases_;
  std::vector<Ref> versions_;  // Of the chain being made,
  std::vector<Word> column_;   // and which of them each release has.
};

}  // namespace

Result<Store> freeze(Builder& builder, const std::vector<Ref>& ops,
                     const std::vector<Origin>& origins) {
  return Freezer(builder, ops, origins).freeze();
}

}  // namespace ophist::detail
