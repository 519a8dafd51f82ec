#include "ops/freeze.hpp"

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "ops/from_block.hpp"
#include "ops/store_schema.hpp"

namespace ophist::detail {
namespace {

using Words = Buffer<Cell, 32>;

// Definitions of one op that stand together in one origin.
struct Run {
  std::uint64_t key;  // Eight bytes of the name, as a number that sorts as they do.
  Ref name;
  Cell origin;
  Cell first;
  Cell size;
};

class Freezer {
 public:
  Freezer(Builder& builder, const Items& ops, const Origin* origins, std::size_t origin_count)
      : builder_(builder),
        ops_(ops),
        origins_(origins),
        release_count_(origin_count == 0 || origins[0].label.empty() ? 0 : origin_count) {}

  Result<Store> freeze() {
    find_runs();
    if (ops_.size() > kMaxListSize) return Builder::overflow_error(origins_[0].name);
    if (!runs_are_sorted()) sort_runs(runs_.begin(), runs_.end(), 0);

    for (const Run* first = runs_.begin(); first != runs_.end();) {
      versions_.set_size(0);
      if (release_count_ != 0) column_.assign_zeros(release_count_);
      const Run* run = first;
      for (; run != runs_.end() && run->name == first->name; ++run) {
        if (!(release_count_ != 0 ? add_release(*run) : add_versions(*run, *first))) {
          return conflict(*first, *run);
        }
      }
      chains_.push(write_chain(first->name));
      first = run;
    }
    if (chains_.size() > kMaxOps) {
      return file_error(ErrorCode::kLimit, origins_[0].name,
                        "the input is past the limit of " + std::to_string(kMaxOps) + " ops");
    }

    std::array<Cell, 3> root{};
    root[OPHIST_SLOT(kRoot, chains)] = append_list(schema::kChain, chains_);
    root[OPHIST_SLOT(kRoot, index)] = write_index();
    root[OPHIST_SLOT(kRoot, releases)] = write_releases();
    const Ref root_ref = append_record(schema::kRoot, root);
    if (builder_.overflowed()) return Builder::overflow_error(origins_[0].name);
    const std::size_t size = builder_.size_in_cells() * sizeof(Cell);
    return own_block(builder_.release(root_ref), size);
  }

 private:
  [[nodiscard]] std::string_view text(Ref ref) const { return builder_.blob(ref).text(); }

  void find_runs() {
    runs_.room_for(ops_.size());
    Run* last = nullptr;
    Cell origin = 0;
    for (Cell i = 0; i < ops_.size(); ++i) {
      while (i >= origins_[origin].end) ++origin;
      const Ref name = builder_.blob(ops_[i].ref)[OPHIST_SLOT(kOp, name)];
      if (last == nullptr || last->name != name || last->origin != origin) {
        last = runs_.end();
        runs_.push({0, name, origin, i, 0});
      }
      ++last->size;
    }
  }

  [[nodiscard]] bool runs_are_sorted() const {
    return std::is_sorted(runs_.begin(), runs_.end(), [this](const Run& a, const Run& b) {
      return text(a.name) < text(b.name);
    });
  }

  // By name and then by place, for names that agree before `offset`. It sorts on eight bytes at a
  // time, so nearly every comparison is of two numbers.
  void sort_runs(Run* first, Run* last, std::size_t offset) {
    constexpr std::size_t kDeepestOffset = 64;
    if (last - first <= 2 || offset == kDeepestOffset) {
      return std::sort(first, last, [this](const Run& a, const Run& b) {
        return a.name == b.name ? a.first < b.first : text(a.name) < text(b.name);
      });
    }
    for (Run* run = first; run != last; ++run) {
      const std::string_view rest =
          text(run->name).substr(std::min(offset, text(run->name).size()));
      run->key = swap_bytes(Padded::load(rest.data(), std::min<std::size_t>(rest.size(), 8)).low);
    }
    std::sort(first, last, [](const Run& a, const Run& b) { return a.key < b.key; });
    while (first != last) {
      Run* const end =
          std::find_if(first, last, [&](const Run& run) { return run.key != first->key; });
      if (end - first > 1) sort_runs(first, end, first->key == 0 ? kDeepestOffset : offset + 8);
      first = end;
    }
  }

  bool add_versions(const Run& run, const Run& first) {
    for (Cell i = 0; i < run.size; ++i) versions_.push(ops_[run.first + i].ref);
    return run.origin == first.origin;
  }

  bool add_release(const Run& run) {
    if (run.size > 1 || column_[run.origin] != 0) return false;
    const Ref op = ops_[run.first].ref;
    if (versions_.size() == 0 || versions_.end()[-1] != op) versions_.push(op);
    column_[run.origin] = static_cast<Cell>(versions_.size());
    return true;
  }

  [[nodiscard]] OPHIST_COLD Error conflict(const Run& first, const Run& second) const {
    const std::string op = "op " + in_quotes(text(first.name));
    const std::string& file = origins_[second.origin].name;
    if (release_count_ != 0) {
      return file_error(ErrorCode::kBadRequest, file, op + " is defined twice in one release",
                        "give a history without a label");
    }
    return file_error(ErrorCode::kBadRequest, file,
                      op + " is in both " + origins_[first.origin].name + " and " + file +
                          ", and no order between them is known",
                      "if they are two releases, label them, oldest first: LABEL=PATH");
  }

  Ref append_list(FieldType type, const Words& items) {
    return items.size() == 0 ? 0 : builder_.append(list_header(type, items.size()), items.data());
  }

  template <std::size_t N>
  Ref append_record(FieldType type, const std::array<Cell, N>& slots) {
    std::size_t size = N;
    while (size > 0 && slots[size - 1] == 0) --size;
    return builder_.append(record_header(type, size), slots.data());
  }

  Ref write_chain(Ref name) {
    std::array<Cell, 3> chain{};
    chain[OPHIST_SLOT(kChain, name)] = name;
    column_.room_for(4);
    chain[OPHIST_SLOT(kChain, version_in_release)] =
        builder_.list(Type::kUint32, column_.data(), column_.size());
    chain[OPHIST_SLOT(kChain, versions)] = append_list(schema::kOp, versions_);
    return append_record(schema::kChain, chain);
  }

  Ref write_index() {
    std::size_t size = 1;
    while (size <= 4 * chains_.size()) size *= 2;
    Words index;
    index.assign_zeros(size);
    for (const Ref chain : chains_) {
      auto place = static_cast<Cell>(
          hash_bytes(builder_.blob(chain).child(OPHIST_SLOT(kChain, name)).text()));
      while (index[place & (size - 1)] != 0) ++place;
      index[place & (size - 1)] = chain;
    }
    return append_list(schema::kChain, index);
  }

  Ref write_releases() {
    Words releases;
    for (std::size_t i = 0; i < release_count_; ++i) {
      const Origin& origin = origins_[i];
      std::array<Cell, 6> release{};
      release[OPHIST_SLOT(kRelease, label)] = builder_.bytes(origin.label);
      release[OPHIST_SLOT(kRelease, index)] = static_cast<Cell>(i);
      release[OPHIST_SLOT(kRelease, op_count)] =
          static_cast<Cell>(origin.end - (i == 0 ? 0 : origins_[i - 1].end));
      release[OPHIST_SLOT(kRelease, graphdef_version)] =
          static_cast<Cell>(origin.traits.graphdef_version);
      release[OPHIST_SLOT(kRelease, last_dtype)] = static_cast<Cell>(origin.traits.last_dtype);
      release[OPHIST_SLOT(kRelease, ignores_unknown_attrs)] =
          origin.traits.ignores_unknown_attrs ? 1 : 0;
      releases.push(append_record(schema::kRelease, release));
    }
    return append_list(schema::kRelease, releases);
  }

  Builder& builder_;
  const Items& ops_;
  const Origin* origins_;
  std::size_t release_count_;
  Buffer<Run, 16> runs_;
  Words chains_;
  Words versions_;  // Of the chain being made,
  Words column_;    // and which of them each release has.
};

}  // namespace

Result<Store> freeze(Builder& builder, const Items& ops, const Origin* origins,
                     std::size_t origin_count) {
  return Freezer(builder, ops, origins, origin_count).freeze();
}

}  // namespace ophist::detail
