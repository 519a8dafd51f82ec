#include "ops/freeze.hpp"

#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/errors.hpp"
#include "base/sort.hpp"
#include "ops/from_block.hpp"
#include "ops/store_schema.hpp"

namespace ophist::detail {
namespace {

using Cells = Buffer<Cell, 32>;

// Definitions of one op that stand together in one origin.
struct Run {
  Ref name;
  Cell origin;
  Cell first;
  Cell size;
};

class Freezer {
 public:
  Freezer(Builder& builder, const Items& ops, const Origin* origins, const ReleaseTable* table)
      : builder_(builder), ops_(ops), origins_(origins), table_(table) {}

  Result<Store> freeze() {
    find_runs();
    if (ops_.size() > kMaxListSize) return Builder::overflow_error(origins_[0].name);
    if (!runs_are_sorted()) sort_runs();

    for (const Run* first = runs_.begin(); first != runs_.end();) {
      versions_.set_size(0);
      const Run* run = first;
      for (; run != runs_.end() && run->name == first->name; ++run) {
        if (!(table_ != nullptr ? add_release(*run, *first) : add_versions(*run, *first))) {
          return conflict(*first, *run);
        }
      }
      chains_.push(write_chain(first, run));
      first = run;
    }
    if (chains_.size() > kMaxOps) {
      return file_error(ErrorCode::kLimit, origins_[0].name,
                        sentence({"the input is past the limit of ", kMaxOps, " ops"}));
    }

    std::array<Cell, 3> root{};
    root[OPHIST_SLOT(kRoot, chains)] = append_list(schema::kChain, chains_);
    root[OPHIST_SLOT(kRoot, index)] = write_index();
    if (table_ != nullptr) root[OPHIST_SLOT(kRoot, releases)] = write_releases();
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
        runs_.push({name, origin, i, 0});
      }
      ++last->size;
    }
  }

  [[nodiscard]] bool runs_are_sorted() const {
    return std::is_sorted(runs_.begin(), runs_.end(), [this](const Run& a, const Run& b) {
      return text(a.name) < text(b.name);
    });
  }

  // By name, and then by place.
  OPHIST_NOINLINE void sort_runs() {
    const std::size_t size = runs_.size();
    Cells order;
    for (Cell i = 0; i < size; ++i) order.push(i);
    sort_by_text(order.data(), size, [this](Cell i) { return text(runs_[i].name); });
    Run* const unsorted = runs_.room_for(size);
    std::copy(runs_.begin(), runs_.end(), unsorted);
    for (std::size_t i = 0; i < size; ++i) runs_[i] = unsorted[order[i]];
  }

  bool add_versions(const Run& run, const Run& first) {
    for (Cell i = 0; i < run.size; ++i) versions_.push(ops_[run.first + i].ref);
    return run.origin == first.origin;
  }

  bool add_release(const Run& run, const Run& first) {
    if (run.size > 1 || (&run != &first && (&run - 1)->origin == run.origin)) return false;
    const Ref op = ops_[run.first].ref;
    if (versions_.size() == 0 || versions_.end()[-1] != op) versions_.push(op);
    return true;
  }

  [[nodiscard]] OPHIST_COLD Error conflict(const Run& first, const Run& second) const {
    const Quoted op{text(first.name)};
    const std::string& file = origins_[second.origin].name;
    if (table_ != nullptr) {
      return file_error(ErrorCode::kBadRequest, file,
                        sentence({"op ", op, " is defined twice in one release"}),
                        "give a history without a label");
    }
    return with_remedy(Remedy::kLabelSources,
                       file_error(ErrorCode::kBadRequest, file,
                                  sentence({"op ", op, " is in both ", origins_[first.origin].name,
                                            " and ", file, ", and no order between them is known"}),
                                  "if they are two releases, label them, oldest first"));
  }

  Ref append_list(FieldType type, const Cells& items) {
    return items.size() == 0 ? 0 : builder_.append(list_header(type, items.size()), items.data());
  }

  template <std::size_t N>
  Ref append_record(FieldType type, const std::array<Cell, N>& slots) {
    std::size_t size = N;
    while (size > 0 && slots[size - 1] == 0) --size;
    return builder_.append<N>(record_header(type, size), slots.data());
  }

  using ChainSlots = std::array<Cell, schema::kChain.slots>;

  Ref write_chain(const Run* first, const Run* last) {
    ChainSlots chain{};
    chain[OPHIST_SLOT(kChain, name)] = first->name;
    if (table_ != nullptr) write_columns(first, last, chain);
    chain[OPHIST_SLOT(kChain, versions)] = append_list(schema::kOp, versions_);
    return append_record(schema::kChain, chain);
  }

  // The lists that have a cell for each release, up to the last that is not 0.
  OPHIST_COLD void write_columns(const Run* first, const Run* last, ChainSlots& chain) {
    const auto write = [&](FieldType type, const auto& cell_of) {
      column_.assign_zeros(last[-1].origin + std::size_t{1});
      for (const Run* run = first; run != last; ++run) column_[run->origin] = cell_of(*run);
      while (column_.size() != 0 && column_.end()[-1] == 0) column_.set_size(column_.size() - 1);
      column_.room_for(4);
      return builder_.list(type, column_.data(), column_.size());
    };
    Cell version = 1;
    chain[OPHIST_SLOT(kChain, version_in_release)] = write(Type::kUint32, [&](const Run& run) {
      return versions_[version - 1] == ops_[run.first].ref ? version : ++version;
    });
    for (const Device device : {Device::kCpu, Device::kGpu}) {
      chain[kernels_slot(device)] = write(schema::kKernelSet, [&](const Run& run) {
        return table_->ops[run.first].kernels[device_index(device)];
      });
    }
    const auto is_marked = [&](const Run& run) { return table_->ops[run.first].is_test_op; };
    chain[OPHIST_SLOT(kChain, is_test_op)] = bool_cell(std::any_of(first, last, is_marked));
  }

  Ref write_index() {
    std::size_t size = 1;
    while (size <= 4 * chains_.size()) size *= 2;
    Cells index;
    index.assign_zeros(size);
    for (const Ref chain : chains_) {
      auto place = static_cast<Cell>(
          hash_bytes(builder_.blob(chain).child(OPHIST_SLOT(kChain, name)).text()));
      while (index[place & (size - 1)] != 0) ++place;
      index[place & (size - 1)] = chain;
    }
    return append_list(schema::kChain, index);
  }

  OPHIST_COLD Ref write_releases() {
    Cells releases;
    for (std::size_t i = 0; i < table_->releases.size(); ++i) releases.push(write_release(i));
    return append_list(schema::kRelease, releases);
  }

  Ref write_release(std::size_t index) {
    const ReleaseFacts& facts = table_->releases[index];
    const ReleaseTraits& traits = facts.traits;
    const DTypeMask dtypes =
        traits.dtypes.empty() ? DTypeMask::up_to(traits.last_dtype) : traits.dtypes;
    std::array<Cell, schema::kRelease.slots> slots{};
    slots[OPHIST_SLOT(kRelease, label)] = builder_.bytes(facts.label);
    slots[OPHIST_SLOT(kRelease, index)] = static_cast<Cell>(index);
    slots[OPHIST_SLOT(kRelease, op_count)] =
        static_cast<Cell>(origins_[index].end - (index == 0 ? 0 : origins_[index - 1].end));
    slots[OPHIST_SLOT(kRelease, graphdef_version)] = static_cast<Cell>(traits.graphdef_version);
    slots[OPHIST_SLOT(kRelease, last_dtype)] = static_cast<Cell>(dtypes.last());
    write_mask(dtypes, &slots[OPHIST_SLOT(kRelease, dtypes_low)]);
    for (std::size_t device = 0; device < kDeviceCount; ++device) {
      slots[OPHIST_SLOT(kRelease, devices)] |= bool_cell(facts.knows_kernels[device]) << device;
    }
    slots[OPHIST_SLOT(kRelease, ignores_unknown_attrs)] = bool_cell(traits.ignores_unknown_attrs);
    slots[OPHIST_SLOT(kRelease, falls_back_to_xla)] = bool_cell(traits.falls_back_to_xla);
    slots[OPHIST_SLOT(kRelease, is_from_checkout)] = bool_cell(traits.is_from_checkout);
    slots[OPHIST_SLOT(kRelease, is_added)] = bool_cell(facts.is_added);
    return append_record(schema::kRelease, slots);
  }

  Builder& builder_;
  const Items& ops_;
  const Origin* origins_;
  const ReleaseTable* table_;
  Buffer<Run, 16> runs_;
  Cells chains_;
  Cells versions_;  // Of the chain being made.
  Cells column_;
};

}  // namespace

Result<Store> freeze(Builder& builder, const Items& ops, const Origin* origins,
                     [[maybe_unused]] std::size_t origin_count, const ReleaseTable* table) {
  OPHIST_ASSERT(ops.size() == (origin_count == 0 ? 0 : origins[origin_count - 1].end));
  OPHIST_ASSERT(table == nullptr ||
                (table->releases.size() == origin_count && table->ops.size() == ops.size()));
  OPHIST_ASSERT(table == nullptr || builder.interning() == Interning::kAll);
  return Freezer(builder, ops, origins, table).freeze();
}

}  // namespace ophist::detail
