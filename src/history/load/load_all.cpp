// Several sources, or releases, in one store.
#include "history/load/load_all.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "base/errors.hpp"
#include "history/load/checkout.hpp"
#include "history/load/dump.hpp"
#include "history/load/large_text.hpp"
#include "history/load/read_source.hpp"
#include "history/load/traits.hpp"
#include "ops/assembler.hpp"
#include "ops/build_schema.hpp"
#include "ops/snapshot.hpp"
#include "query/labels.hpp"

namespace ophist {
namespace detail {
namespace {

bool has_any_trait(const ReleaseTraits& traits) {
  return traits.graphdef_version != 0 || traits.last_dtype != DType::kInvalid ||
         traits.ignores_unknown_attrs || !traits.dtypes.empty() || traits.falls_back_to_xla;
}

ReleaseFacts facts_of_checkout(const Checkout& checkout, const std::string& label) {
  ReleaseFacts facts{checkout.version};
  facts.traits = traits_of_label(checkout.version.empty() ? label : checkout.version)
                     .value_or(ReleaseTraits());
  if (checkout.graphdef_version != 0) facts.traits.graphdef_version = checkout.graphdef_version;
  if (!checkout.dtypes.empty()) facts.traits.dtypes = checkout.dtypes;
  facts.traits.is_from_checkout = true;
  return facts;
}

// Histories, `latest` and inferred releases all go by the order of the releases.
Status check_oldest_first(List<Release> releases) {
  std::string_view previous;
  for (const Release release : releases) {
    const std::string_view label = release.label();
    if (is_numbered_after(previous, label)) {
      return Error(ErrorCode::kBadRequest,
                   "release " + in_quotes(label) + " is given after " + in_quotes(previous),
                   "give the releases oldest first");
    }
    if (release_number(label)) previous = label;
  }
  return Done{};
}

// Reads every file first, so that the tables can be sized once, and then decodes them.
class SourceLoader {
 public:
  explicit SourceLoader(Labelling labelling) : labelling_(labelling) {}

  Result<Store> load(const std::vector<Source>& sources) {
    const bool is_alone = sources.size() == 1 && !is_release(sources[0]);
    if (is_alone && !sources[0].bytes) {
      if (auto store = load_large_text(sources[0].path)) return std::move(*store);
    }
    std::size_t text_size = 0;
    for (const Source& source : sources) {
      if (Status status = read(source); !status) return std::move(status).error();
      text_size += parts_.back().files.text_size();
    }
    if (is_alone) return load_alone(parts_[0].files, read_cpp);
    Assembler assembler(text_size);
    for (Part& part : parts_) {
      if (Status status = add(part, assembler); !status) return std::move(status).error();
    }
    Result<Store> store = assembler.finish();
    if (store && labelling_ == Labelling::kAsGiven) {
      if (Status status = check_oldest_first(store->releases()); !status) return status.error();
    }
    for (const Part& part : parts_) {
      if (store) part.files.record_in(*store);
    }
    return store;
  }

 private:
  struct Part {
    const Source* source;
    SourceFiles files;
    std::optional<Checkout> checkout;
  };

  [[nodiscard]] bool is_release(const Source& source) const {
    return labelling_ == Labelling::kAllReleases || !source.label.empty();
  }

  Status read(const Source& source) {
    Part& part = parts_.emplace_back(Part{&source, {}, {}});
    if (source.bytes) {
      part.files = {source.path, false, false, {{source.path, *source.bytes}}};
      return Done{};
    }
    if (const auto ops = is_release(source) ? find_ops_directory(source.path) : std::nullopt) {
      auto checkout = read_checkout(*ops, reader_);
      if (!checkout) return checkout.error();
      part.checkout = std::move(*checkout);
    }
    auto files = read_source(part.checkout ? part.checkout->ops_path : source.path, reader_);
    if (!files) return files.error();
    part.files = std::move(*files);
    return Done{};
  }

  Status add(Part& part, Assembler& assembler) {
    if (part.files.is_snapshot()) return add_snapshot(part, assembler);
    if (!is_release(*part.source)) {
      return decode_source(part.files, assembler.decoding(), assembler.origins());
    }
    const std::size_t before = assembler.decoding().ops.size();
    std::vector<Origin> files;
    if (Status status = decode_source(part.files, assembler.decoding(), files); !status) {
      return status;
    }
    if (!part.files.is_directory && is_dump(part.files.inputs[0].bytes)) {
      return end_dump(part, assembler.decoding().ops.size() - before, assembler);
    }
    return end_release(part, facts_of_list(part, assembler.decoding(), before), nullptr, assembler);
  }

  Status add_snapshot(const Part& part, Assembler& assembler) {
    const std::string& name = part.files.name;
    auto opened = copy_snapshot(part.files.inputs[0].bytes, name);
    if (!opened) return opened.error();
    const Store& store = snapshots_.emplace_back(std::move(*opened));
    if (!store.releases().empty()) {
      if (!part.source->label.empty()) {
        return file_error(ErrorCode::kBadRequest, name,
                          "this snapshot has releases of its own, so it cannot take a label");
      }
      for (const Release release : store.releases()) {
        assembler.copy_release(store, release, name, release.is_added());
      }
      return Done{};
    }
    const std::size_t before = assembler.decoding().ops.size();
    for (const History history : store.histories()) {
      for (const Op op : history) assembler.copy_op(op);
    }
    if (is_release(*part.source)) {
      return end_release(part, facts_of_list(part, assembler.decoding(), before), nullptr,
                         assembler);
    }
    assembler.origins().push_back({name, assembler.decoding().ops.size()});
    return Done{};
  }

  // The definitions of the list are those from `first` on.
  static ReleaseFacts facts_of_list(const Part& part, const Decoding& decoding, std::size_t first) {
    const std::string& label = part.source->label;
    if (part.checkout) return facts_of_checkout(*part.checkout, label);
    ReleaseFacts facts{{}, traits_of_label(label).value_or(ReleaseTraits())};
    // Every build registers internal ops, so a list with none is a copy of some `ops.pbtxt`.
    const auto is_internal = [&](const Item& op) {
      return Access::view<Op>(decoding.builder.blob(op.ref)).name().substr(0, 1) == "_";
    };
    facts.traits.is_from_checkout =
        minor_release(label) &&
        std::none_of(decoding.ops.begin() + first, decoding.ops.end(), is_internal);
    return facts;
  }

  Status end_dump(const Part& part, std::size_t op_count, Assembler& assembler) {
    const std::string& name = part.files.name;
    Builder& builder = headers_.emplace_back();
    const auto header = decode_dump_header(part.files.inputs[0].bytes, name, builder);
    if (!header) return header.error();
    const std::size_t expected = builder.blob(*header)[OPHIST_SLOT(kBuild, op_count)];
    if (op_count != expected) {
      return file_error(ErrorCode::kMalformed, name,
                        "the dump has " + std::to_string(op_count) + " ops, but its header says " +
                            std::to_string(expected) + ": it was cut short or edited");
    }
    BuildFacts build;
    if (Status status = build.apply(builder.blob(*header), name); !status) return status;
    return end_release(part, build.release, &build, assembler);
  }

  // What the caller says of a release goes before what its files say.
  static Status end_release(const Part& part, ReleaseFacts facts, const BuildFacts* build,
                            Assembler& assembler) {
    const Source& source = *part.source;
    if (!source.label.empty()) facts.label = source.label;
    if (facts.label.empty()) {
      return file_error(ErrorCode::kBadRequest, part.files.name,
                        "this does not say which release it is", "give it a label, such as 2.20");
    }
    const bool is_from_checkout = facts.traits.is_from_checkout || source.traits.is_from_checkout;
    if (has_any_trait(source.traits)) facts.traits = source.traits;
    facts.traits.is_from_checkout = is_from_checkout;
    assembler.end_release(part.files.name, std::move(facts), build);
    return Done{};
  }

  Labelling labelling_;
  FileReader reader_;
  std::vector<Part> parts_;
  // What the assembler copies from.
  std::deque<Store> snapshots_;
  std::deque<Builder> headers_;
};

}  // namespace

Result<Store> load_sources(const std::vector<Source>& sources, Labelling labelling) {
  return SourceLoader(labelling).load(sources);
}

}  // namespace detail

Result<Store> load_all(const std::vector<Source>& sources) {
  return detail::guarded(
      [&] { return detail::load_sources(sources, detail::Labelling::kAsGiven); });
}

}  // namespace ophist
