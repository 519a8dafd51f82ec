#include "proto/text_files.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/replace_file.hpp"
#include "base/strings.hpp"
#include "ophist/pbtxt/format.hpp"

namespace ophist {
namespace detail {
namespace {

constexpr std::string_view kTextFileEndings[] = {
    ".pbtxt", ".txtpb", ".textproto", ".textpb", ".prototxt", ".pb.txt", "pipeline.config",
};

bool is_named_as_text(const std::string& name) {
  const std::string lower = lower_case(name);
  return std::any_of(std::begin(kTextFileEndings), std::end(kTextFileEndings),
                     [&](std::string_view ending) { return ends_with(lower, ending); });
}

Status add_text_files(const std::string& directory, std::vector<std::string>& files) {
  std::vector<std::string> names;
  if (const std::error_code cause = list_directory(directory, names)) {
    return read_error(directory, cause);
  }
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    if (name[0] == '.') continue;
    const std::string path = join_path(directory, name);
    const PathKind kind = path_kind(path);
    std::error_code unknown;
    if (kind == PathKind::kDirectory && !std::filesystem::is_symlink(to_path(path), unknown)) {
      if (Status status = add_text_files(path, files); !status) return status;
    } else if ((kind == PathKind::kFile || kind == PathKind::kMissing) && is_named_as_text(name)) {
      files.push_back(path);
    }
  }
  return Done{};
}

Error no_text_files(const std::string& directory) {
  std::string hint = "name the files, unless their names end in one of:";
  for (const std::string_view ending : kTextFileEndings) (hint += ' ') += ending;
  return file_error(ErrorCode::kFile, directory, "this directory has no text format files", hint);
}

}  // namespace

Result<TextFile> read_text_file(const std::string& path) {
  auto reader = std::make_shared<FileReader>();
  const Result<std::string_view> text = reader->read(path);
  if (!text) return text.error();
  return TextFile{*text, display_name(path), std::move(reader)};
}

Status replace_text_file(const std::string& path, std::string_view old, std::string_view text) {
  if (path.empty() || path == "-" || path_kind(path) == PathKind::kOther) {
    return file_error(ErrorCode::kBadRequest, display_name(path),
                      "this text is not from a file that can be replaced");
  }
  return replace_unchanged_file(path, {text}, old);
}

}  // namespace detail

namespace pbtxt {

Status check_file(const std::string& path) {
  return detail::guarded([&]() -> Status {
    const Result<detail::TextFile> file = detail::read_text_file(path);
    return file ? check(file->text, file->name) : file.error();
  });
}

Result<FormattedFile> format_file(const std::string& path, InPlace in_place) {
  return detail::guarded([&]() -> Result<FormattedFile> {
    const Result<detail::TextFile> file = detail::read_text_file(path);
    if (!file) return file.error();
    Result<std::string> text = format(file->text, file->name);
    if (!text) return text.error();
    const bool differs = *text != file->text;
    if (in_place == InPlace::kYes && differs) {
      const Status replaced = detail::replace_text_file(path, file->text, *text);
      if (!replaced) return replaced.error();
    }
    return FormattedFile{*std::move(text), differs};
  });
}

Result<std::vector<std::string>> find_text_files(const std::vector<std::string>& paths) {
  return detail::guarded([&]() -> Result<std::vector<std::string>> {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
      const std::size_t count = files.size();
      if (path == "-" || detail::path_kind(path) != detail::PathKind::kDirectory) {
        files.push_back(path);
      } else if (Status status = detail::add_text_files(path, files); !status) {
        return std::move(status).error();
      }
      if (files.size() == count) return detail::no_text_files(path);
    }
    return files;
  });
}

}  // namespace pbtxt
}  // namespace ophist
