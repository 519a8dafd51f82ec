#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "cli/output.hpp"
#include "ophist/console.hpp"

namespace ophist::bench {
namespace {

using Cells = std::vector<std::string>;

// About three significant digits.
std::string rounded(double value) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(value < 10 ? 2 : value < 100 ? 1 : 0) << value;
  return text.str();
}

std::string duration(double seconds) {
  if (seconds == 0) return "-";
  if (seconds < 1e-6) return rounded(seconds * 1e9) + " ns";
  if (seconds < 1e-3) return rounded(seconds * 1e6) + " us";
  return seconds < 1 ? rounded(seconds * 1e3) + " ms" : rounded(seconds) + " s";
}

std::string amount(const Versus& row, Figure figure) {
  if (figure.median == 0) return "-";
  if (row.unit == Versus::Unit::kBytes) return rounded(figure.median / 1000) + " KB";
  if (row.unit == Versus::Unit::kCount) {
    return std::to_string(static_cast<std::size_t>(figure.median));
  }
  const std::string value =
      row.bytes == 0 ? duration(figure.median)
                     : rounded(static_cast<double>(row.bytes) / figure.median / 1e6) + " MB/s";
  return value + " (" + std::to_string(std::lround(figure.spread * 100)) + "%)";
}

double ratio(const Versus& row) { return row.theirs.median / row.ours.median; }

// How many times as long the largest size took as the one before it.
std::string growth(const std::vector<Figure>& by_size) {
  if (by_size.size() < 2 || by_size.back().median == 0) return "-";
  return rounded(by_size.back().median / by_size[by_size.size() - 2].median) + 'x';
}

std::string table(std::vector<Cells> rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  Cells rule;
  for (const std::size_t width : widths) rule.emplace_back(width, '-');
  rows.insert(rows.begin() + 1, rule);
  std::string text;
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += "| " + cli::padded(row[i], widths[i]) + ' ';
    }
    text += "|\n";
  }
  return text;
}

std::ostream& operator<<(std::ostream& out, Figure figure) {
  if (figure.median == 0) return out << "null";
  return out << R"({"median": )" << figure.median << R"(, "spread": )" << figure.spread << '}';
}

}  // namespace

std::string to_table(const Report& report) {
  std::string text = report.setting + "\n\n";
  if (!report.versus.empty()) {
    std::vector<Cells> rows = {{"Work", "ophist (spread)", "Against", "It (spread)", "Ratio"}};
    for (const Versus& row : report.versus) {
      rows.push_back({row.work, amount(row, row.ours), row.other, amount(row, row.theirs),
                      row.theirs.median == 0 ? "-" : rounded(ratio(row)) + 'x'});
    }
    text += table(rows);
  }
  if (!report.features.empty()) {
    std::vector<Cells> rows = {report.sizes};
    rows[0].insert(rows[0].begin(), "Library / command");
    rows[0].emplace_back("Growth in the last step");
    for (const Feature& feature : report.features) {
      Cells& row = rows.emplace_back(Cells{feature.name});
      for (std::size_t i = 0; i < feature.library.size(); ++i) {
        row.push_back(duration(feature.library[i].median) + " / " +
                      duration(feature.command[i].median));
      }
      row.push_back(growth(feature.library) + " / " + growth(feature.command));
    }
    text += table(rows);
  }
  return text;
}

std::string to_json(const Report& report) {
  constexpr std::string_view kUnits[] = {"seconds", "bytes", "count"};
  std::ostringstream out;
  out << R"({"setting": )" << json_string(report.setting) << R"(, "rows": [)";
  std::string_view separator;
  for (const Versus& row : report.versus) {
    out << std::exchange(separator, ", ") << R"({"work": )" << json_string(row.work)
        << R"(, "against": )" << json_string(row.other) << R"(, "unit": )"
        << json_string(kUnits[static_cast<std::size_t>(row.unit)]) << R"(, "bytes": )" << row.bytes
        << R"(, "ophist": )" << row.ours << R"(, "other": )" << row.theirs << '}';
  }
  for (const Feature& feature : report.features) {
    for (std::size_t i = 0; i < feature.library.size(); ++i) {
      out << std::exchange(separator, ", ") << R"({"work": )" << json_string(feature.name)
          << R"(, "size": )" << json_string(report.sizes[i]) << R"(, "library": )"
          << feature.library[i] << R"(, "command": )" << feature.command[i] << '}';
    }
  }
  out << "]}\n";
  return out.str();
}

std::string to_chart(const Report& report) {
  constexpr int kLeft = 330;
  constexpr int kBarRoom = 380;
  constexpr int kRowHeight = 24;
  std::vector<Versus> rows;
  double longest = 0;
  for (const Versus& row : report.versus) {
    if (row.other != "TextFormat" || row.unit != Versus::Unit::kSeconds || row.theirs.median == 0) {
      continue;
    }
    rows.push_back(row);
    longest = std::max(longest, ratio(row));
  }
  std::ostringstream out;
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width="780" height=")"
      << 50 + rows.size() * kRowHeight << R"(" font-family="sans-serif" font-size="13">)" << '\n'
      << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n'
      << R"(<text x="12" y="22" font-weight="bold">Times as fast as libprotobuf's TextFormat</text>)"
      << '\n';
  int y = 38;
  for (const Versus& row : rows) {
    const long width = std::lround(ratio(row) / longest * kBarRoom);
    out << R"(<text x=")" << kLeft - 8 << R"(" y=")" << y + 13 << R"(" text-anchor="end">)"
        << row.work << "</text>"
        << R"(<rect x=")" << kLeft << R"(" y=")" << y << R"(" width=")" << width
        << R"(" height="17" fill="#2f6db5"/>)"
        << R"(<text x=")" << kLeft + width + 6 << R"(" y=")" << y + 13 << R"(">)"
        << rounded(ratio(row)) << "x</text>\n";
    y += kRowHeight;
  }
  out << "</svg>\n";
  return out.str();
}

}  // namespace ophist::bench
