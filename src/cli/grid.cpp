#include "cli/grid.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "ophist/print.hpp"

namespace ophist::cli {
namespace {

// One type attr through the versions that have it.
struct Track {
  std::string_view name;
  std::map<std::size_t, DTypeSet> by_version;
};

struct Row {
  std::string label;
  DTypeValue dtype;
};

std::vector<Track> tracks_of(History history) {
  std::vector<Track> tracks;
  std::map<std::string_view, std::size_t> places;
  for (const Op op : history) {
    for (const Attr attr : op.attrs()) {
      if (!attr.allowed_dtypes()) continue;
      const auto [place, is_new] = places.try_emplace(attr.name(), tracks.size());
      if (is_new) tracks.push_back({attr.name(), {}});
      tracks[place->second].by_version.emplace(op.version(), attr.allowed_dtypes());
    }
  }
  return tracks;
}

// In the order in which they first appear, so that growth reads as a staircase.
std::vector<Row> rows_of(const Track& track) {
  std::vector<Row> rows;
  std::set<std::string> seen;
  bool allows_any = false;
  for (const auto& [version, dtypes] : track.by_version) {
    allows_any |= dtypes.is_any();
    for (const DTypeValue dtype : dtypes.listed()) {
      if (seen.insert(summarize(dtype)).second) rows.push_back({summarize(dtype), dtype});
    }
  }
  // No list has this one, so only "any" allows it.
  if (allows_any) rows.push_back({"any other", DTypeValue(std::string_view("?"))});
  return rows;
}

Answer allows(const Track& track, std::size_t version, DTypeValue dtype) {
  const auto found = track.by_version.find(version);
  return found == track.by_version.end() ? Answer::kNotFound : found->second.allows(dtype);
}

bool is_constant(const Track& track, const std::vector<Row>& rows) {
  return std::all_of(rows.begin(), rows.end(), [&](const Row& row) {
    return std::all_of(track.by_version.begin(), track.by_version.end(), [&](const auto& entry) {
      return entry.second.allows(row.dtype) == Answer::kYes;
    });
  });
}

void print_cell(const Track& track, std::size_t version, DTypeValue dtype, Output& out) {
  const Answer before = allows(track, version - 1, dtype);
  const Answer now = allows(track, version, dtype);
  if (now == Answer::kNotFound) {
    out.put(" ");
  } else if (now == Answer::kYes) {
    before == Answer::kNo ? out.put("+", Style::kGood) : out.put("x");
  } else {
    before == Answer::kYes ? out.put("-", Style::kBad) : out.put(".", Style::kDim);
  }
}

void print_grid(const Track& track, const std::vector<Row>& rows, Output& out) {
  const std::size_t first = track.by_version.begin()->first;
  const std::size_t last = track.by_version.rbegin()->first;
  std::size_t label_width = track.name.size();
  for (const Row& row : rows) label_width = std::max(label_width, row.label.size() + 2);
  const std::size_t cell_width = std::to_string(last).size() + 2;
  const std::size_t columns = (80 - std::min<std::size_t>(label_width, 40)) / cell_width;

  for (std::size_t from = first; from <= last; from += columns) {
    const std::size_t to = std::min(last, from + columns - 1);
    out.line();
    out.put(padded(track.name, label_width), Style::kBold);
    for (std::size_t version = from; version <= to; ++version) {
      const std::string number = std::to_string(version);
      out.put(std::string(cell_width - number.size(), ' ') + number, Style::kBold);
    }
    out.line();
    for (const Row& row : rows) {
      out.put(padded("  " + row.label, label_width));
      for (std::size_t version = from; version <= to; ++version) {
        print_cell(track, version, row.dtype, out.put(std::string(cell_width - 1, ' ')));
      }
      out.line();
    }
  }
}

}  // namespace

void print_dtype_grids(History history, Output& out) {
  std::vector<Track> constant;
  bool has_grid = false;
  for (Track& track : tracks_of(history)) {
    const std::vector<Row> rows = rows_of(track);
    if (is_constant(track, rows)) {
      constant.push_back(std::move(track));
    } else {
      print_grid(track, rows, out);
      has_grid = true;
    }
  }
  if (has_grid) out.line("x allowed   + gained   - lost   . not allowed", Style::kDim);
  if (!constant.empty()) out.line();
  for (const Track& track : constant) {
    out.put(track.name, Style::kBold);
    out.wrap(" always allows " + summarize(track.by_version.begin()->second), 2);
  }
}

}  // namespace ophist::cli
