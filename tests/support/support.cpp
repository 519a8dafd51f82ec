#include "support/support.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace ophist::test {

namespace fs = std::filesystem;

std::string fixture(const std::string& name) { return OPHIST_FIXTURES "/" + name; }

std::string read_file(const std::string& path) {
  const std::ifstream file(fs::u8path(path), std::ios::binary);
  REQUIRE_MESSAGE(file.is_open(), path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE_MESSAGE(contains(text, from), std::string(from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t i = 0; i < count; ++i) result += text;
  return result;
}

std::string formatted(std::string_view bytes) {
  const auto list = OpList::parse(bytes);
  return list ? must(to_text(list->ops())) : list.error().to_string();
}

Strings labels(const std::vector<Release>& releases) {
  Strings names;
  for (const Release release : releases) names.emplace_back(release.label());
  return names;
}

Strings rules_of(const std::vector<Problem>& problems) {
  Strings ids;
  for (const Problem& problem : problems) ids.emplace_back(rule_info(problem.rule).id);
  return ids;
}

Store releases_of(const std::vector<std::pair<std::string, std::string>>& releases) {
  std::vector<Source> sources;
  sources.reserve(releases.size());
  for (const auto& [label, text] : releases) sources.push_back({label, label, {}, text});
  return must(load_all(sources));
}

TempDir::TempDir() {
  std::random_device random;
  do {
    root_ = (fs::temp_directory_path() / ("ophist-test-" + std::to_string(random())))
                .generic_u8string();
  } while (!fs::create_directory(fs::u8path(root_)));
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(fs::u8path(root_), ignored);
}

std::string TempDir::path(const std::string& name) const {
  return name.empty() ? root_ : root_ + '/' + name;
}

std::string TempDir::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories(fs::u8path(path(name)).parent_path());
  std::ofstream(fs::u8path(path(name)), std::ios::binary) << bytes;
  return path(name);
}

Strings TempDir::files() const {
  Strings names;
  for (const auto& entry : fs::recursive_directory_iterator(fs::u8path(root_))) {
    if (!entry.is_directory()) {
      names.push_back(entry.path().generic_u8string().substr(root_.size() + 1));
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace ophist::test
