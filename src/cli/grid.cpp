#include "cli/grid.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

#include "ophist/kernels.hpp"
#include "ophist/print.hpp"

namespace ophist::cli {
namespace {

// More rows than there are dtypes, so that only a list of made-up names is cut short.
constexpr std::size_t kMostGridRows = 64;

enum class Mark { kNotAllowed, kAllowed, kNoKernel, kOnlyOneDnn, kKernelNotKnown };

// One type attr in one version, or in one release where kernels are known.
struct Column {
  std::size_t version;
  DTypeSet allowed;
  Release release = {};
  bool knows_kernels = false;
  KernelDTypes kernels = {};
  std::vector<Mark> marks = {};  // One for each row.
};

struct Track {
  std::string_view name;
  std::vector<Column> columns = {};
  std::vector<DTypeValue> rows = {};  // DType::kInvalid stands for "any other".
  bool has_more_rows = false;
};

bool has_known_kernels(History history) {
  const List<Release> all = history.store_releases();
  return std::any_of(all.begin(), all.end(), [&](Release release) {
    return Kernels(history, release, Device::kCpu).is_known();
  });
}

std::vector<Track> tracks_of(History history) {
  std::vector<Track> tracks;
  std::map<std::string_view, std::size_t> places;
  const auto add = [&](Op op, Release release) {
    const Kernels kernels(history, release, Device::kCpu);
    for (const Attr attr : op.attrs()) {
      if (!attr.allowed_dtypes()) continue;
      const auto [place, is_new] = places.try_emplace(attr.name(), tracks.size());
      if (is_new) tracks.push_back({attr.name()});
      tracks[place->second].columns.push_back({op.version(), attr.allowed_dtypes(), release,
                                               kernels.is_known(), kernels.dtypes(attr.name())});
    }
  };
  if (has_known_kernels(history)) {
    for (const Release release : history.store_releases()) add(history.in(release), release);
  } else {
    for (const Op op : history) add(op, {});
  }
  return tracks;
}

// In the order in which they first appear, so that growth reads as a staircase.
void add_rows(Track& track) {
  std::set<std::string> seen;
  const auto add = [&](DTypeValue dtype) {
    if (dtype == DType::kInvalid || !seen.insert(dtype.name()).second) return;
    track.has_more_rows = track.rows.size() == kMostGridRows;
    if (!track.has_more_rows) track.rows.push_back(dtype);
  };
  bool allows_any = false;
  for (const Column& column : track.columns) {
    for (const DTypeValue dtype : column.allowed.listed()) add(dtype);
    allows_any |= column.allowed.is_any();
    if (!column.allowed.is_any() || column.kernels.without_kernel.empty()) continue;
    for (const DType dtype : column.kernels.registered().to_vector()) add(dtype);
  }
  if (allows_any) track.rows.emplace_back(DType::kInvalid);
}

Mark mark_of(const Column& column, DTypeValue dtype) {
  const bool is_other = dtype == DType::kInvalid;
  if (is_other ? !column.allowed.is_any() : column.allowed.allows(dtype) != Answer::kYes) {
    return Mark::kNotAllowed;
  }
  if (!column.knows_kernels) return column.release ? Mark::kKernelNotKnown : Mark::kAllowed;
  if (is_other) return column.kernels.without_kernel.empty() ? Mark::kAllowed : Mark::kNoKernel;
  if (column.kernels.with_kernel.has(dtype.code())) return Mark::kAllowed;
  return column.kernels.only_with_onednn.has(dtype.code()) ? Mark::kOnlyOneDnn : Mark::kNoKernel;
}

// A release gets a column of its own only where the version or a mark changes.
void add_marks(Track& track) {
  for (Column& column : track.columns) {
    for (const DTypeValue dtype : track.rows) column.marks.push_back(mark_of(column, dtype));
  }
  const auto is_same = [](const Column& a, const Column& b) {
    return a.version == b.version && a.marks == b.marks;
  };
  track.columns.erase(std::unique(track.columns.begin(), track.columns.end(), is_same),
                      track.columns.end());
}

bool is_constant(const Track& track) {
  const auto is_plain = [](Mark mark) {
    return mark == Mark::kAllowed || mark == Mark::kKernelNotKnown;
  };
  return !track.has_more_rows &&
         std::all_of(track.columns.begin(), track.columns.end(), [&](const Column& column) {
           return std::all_of(column.marks.begin(), column.marks.end(), is_plain);
         });
}

struct Symbol {
  std::string_view text;
  std::string_view meaning;
  Style style = Style::kPlain;
};

enum SymbolIndex : std::size_t { kSame, kGained, kLost, kNever, kArrived, kNone, kOneDnn, kUnsure };

constexpr std::array<Symbol, 8> kSymbols = {{
    {"x", "allowed"},
    {"+", "gained", Style::kGood},
    {"-", "lost", Style::kBad},
    {".", "not allowed", Style::kDim},
    {"k", "a CPU kernel arrives", Style::kGood},
    {"o", "allowed, but no CPU kernel", Style::kWarning},
    {"d", "a CPU kernel only with oneDNN", Style::kWarning},
    {"?", "allowed; kernels not known"},
}};

SymbolIndex symbol_for(Mark before, Mark now) {
  switch (now) {
    case Mark::kNotAllowed:
      return before == Mark::kNotAllowed ? kNever : kLost;
    case Mark::kNoKernel:
      return kNone;
    case Mark::kOnlyOneDnn:
      return kOneDnn;
    case Mark::kKernelNotKnown:
      return kUnsure;
    case Mark::kAllowed:
      break;
  }
  if (before == Mark::kNoKernel || before == Mark::kOnlyOneDnn) return kArrived;
  return before == Mark::kNotAllowed ? kGained : kSame;
}

// A version's number, or a release's label without the patch.
std::string heading(const Column& column) {
  if (!column.release) return std::to_string(column.version);
  const std::string_view label = column.release.label();
  return std::string(label.substr(0, label.find('.', label.find('.') + 1)));
}

std::string row_label(DTypeValue dtype) {
  return "  " + (dtype == DType::kInvalid ? "any other" : summarize(dtype));
}

void print_grid(const Track& track, std::set<SymbolIndex>& used, Output& out) {
  const std::vector<Column>& columns = track.columns;
  std::size_t label_width = track.name.size();
  for (const DTypeValue row : track.rows)
    label_width = std::max(label_width, row_label(row).size());
  label_width = std::min<std::size_t>(label_width, 40);
  std::size_t cell_width = 0;
  for (const Column& column : columns)
    cell_width = std::max(cell_width, heading(column).size() + 2);
  const std::size_t per_line = std::max<std::size_t>((80 - label_width) / cell_width, 1);

  for (std::size_t from = 0; from < columns.size(); from += per_line) {
    const std::size_t to = std::min(columns.size(), from + per_line);
    out.line();
    out.put(padded(track.name, label_width), Style::kBold);
    for (std::size_t i = from; i < to; ++i) {
      const std::string text = heading(columns[i]);
      out.put(std::string(cell_width - text.size(), ' ') + text, Style::kBold);
    }
    out.line();
    for (std::size_t row = 0; row < track.rows.size(); ++row) {
      out.put(padded(row_label(track.rows[row]), label_width));
      for (std::size_t i = from; i < to; ++i) {
        const SymbolIndex index =
            symbol_for(columns[i == 0 ? 0 : i - 1].marks[row], columns[i].marks[row]);
        used.insert(index);
        out.put(std::string(cell_width - 1, ' ')).put(kSymbols[index].text, kSymbols[index].style);
      }
      out.line();
    }
  }
  if (track.has_more_rows) out.line("  and more, past the grid's limit of rows", Style::kDim);
}

// The symbols of definitions are on one line, and each about kernels that was used on its own.
void print_legend(const std::set<SymbolIndex>& used, Output& out) {
  if (used.empty()) return;
  const auto entry = [](std::size_t index) {
    return std::string(kSymbols[index].text) + ' ' + std::string(kSymbols[index].meaning);
  };
  out.line(entry(kSame) + "   " + entry(kGained) + "   " + entry(kLost) + "   " + entry(kNever),
           Style::kDim);
  for (auto index = used.upper_bound(kNever); index != used.end(); ++index) {
    out.line(entry(*index), Style::kDim);
  }
}

}  // namespace

void print_dtype_grids(History history, Output& out) {
  std::vector<Track> constant;
  std::set<SymbolIndex> used;
  for (Track& track : tracks_of(history)) {
    add_rows(track);
    add_marks(track);
    if (is_constant(track)) {
      constant.push_back(std::move(track));
    } else {
      print_grid(track, used, out);
    }
  }
  print_legend(used, out);
  if (!constant.empty()) out.line();
  for (const Track& track : constant) {
    out.put(track.name, Style::kBold);
    out.wrap(" always allows " + summarize(track.columns[0].allowed), 2);
  }
}

}  // namespace ophist::cli
