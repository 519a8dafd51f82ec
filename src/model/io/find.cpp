#include "model/io/find.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"

namespace ophist::detail {
namespace {

// In the order in which TensorFlow looks for them.
constexpr std::string_view kReadableModelFiles[] = {"saved_model.pb", "saved_model.pbtxt"};
constexpr std::string_view kChunkedModelFile = "saved_model.cpb";

struct ForeignFormat {
  std::string_view extension;
  std::size_t magic_offset;
  std::string_view magic;
  std::string_view what;
  std::string_view advice;
};

constexpr ForeignFormat kChunkedFormat = {
    ".cpb", 0, "\x83\xAF\x70\xD1\x0D\x88\x4A\x3F", "a chunked SavedModel (saved_model.cpb)",
    "only TensorFlow reads that format; save the model again without the option "
    "experimental_image_format"};

constexpr ForeignFormat kForeignFormats[] = {
    kChunkedFormat,
    {".keras", 0, "PK\x03\x04", "a zip archive, such as a Keras .keras file",
     "a Keras file holds layers and no graph: export a SavedModel with "
     "keras.models.load_model(FILE).export(DIRECTORY); unpack any other archive"},
    {".h5", 0, "\x89HDF", "an HDF5 file, such as a Keras .h5 file",
     "a Keras file holds layers and no graph: export a SavedModel with "
     "tf.saved_model.save(keras.models.load_model(FILE), DIRECTORY)"},
    {".tflite", 4, "TFL3", "a TensorFlow Lite file",
     "Lite has its own ops and runtime: use the SavedModel that it was converted from, or "
     "tf.lite.experimental.Analyzer to list its ops"},
};

Error foreign_format_error(const ForeignFormat& format, std::string_view name) {
  return file_error(ErrorCode::kMalformed, name,
                    "this is " + std::string(format.what) + ", which cannot be read as a model",
                    std::string(format.advice));
}

std::optional<std::string> saved_model_file(const std::string& directory) {
  for (const std::string_view name : kReadableModelFiles) {
    std::string path = join_path(directory, name);
    if (path_kind(path) != PathKind::kMissing) return path;
  }
  return std::nullopt;
}

// Blames a file of another format, if the directory has one.
Error no_model_error(const std::string& directory) {
  std::vector<std::string> names;
  if (const auto error = list_directory(directory, names)) return read_error(directory, error);
  std::sort(names.begin(), names.end());
  for (const ForeignFormat& format : kForeignFormats) {
    for (const std::string& name : names) {
      if (!ends_with(name, format.extension)) continue;
      return foreign_format_error(format, join_path(directory, name));
    }
  }
  const bool is_checkpoint = std::binary_search(names.begin(), names.end(), "checkpoint");
  return file_error(ErrorCode::kFile, directory,
                    "this directory has no saved_model.pb or saved_model.pbtxt",
                    is_checkpoint ? "it is a checkpoint: give its .meta file, if it has one, or "
                                    "export a SavedModel"
                                  : "");
}

// Serving reads the names as numbers, so 10 comes after 9, and 007 before both.
bool is_lower_version(std::string_view a, std::string_view b) {
  const auto key = [](std::string_view name) {
    const std::string_view digits = name.substr(std::min(name.find_first_not_of('0'), name.size()));
    return std::make_tuple(digits.size(), digits, name);
  };
  return key(a) < key(b);
}

bool names_a_directory(const std::string& path) {
  return path != "-" && path_kind(path) == PathKind::kDirectory;
}

}  // namespace

bool is_model_file_name(std::string_view name) {
  return name == kReadableModelFiles[0] || name == kReadableModelFiles[1] ||
         name == kChunkedModelFile;
}

Result<std::vector<std::string>> serving_versions(const std::string& path) {
  std::vector<std::string> names;
  if (names_a_directory(path) && !saved_model_file(path)) {
    if (const auto error = list_directory(path, names)) return read_error(path, error);
  }
  std::sort(names.begin(), names.end(), is_lower_version);
  std::vector<std::string> versions;
  for (const std::string& name : names) {
    std::string version = join_path(path, name);
    if (is_number(name) && names_a_directory(version)) versions.push_back(std::move(version));
  }
  if (versions.empty()) versions.push_back(path);
  return versions;
}

Result<ModelPath> find_model(const std::string& path) {
  if (!names_a_directory(path)) {
    if (ends_with(path, kChunkedModelFile) && path_kind(path) == PathKind::kFile) {
      return foreign_format_error(kChunkedFormat, path);
    }
    return ModelPath{path, {}};
  }
  const auto versions = serving_versions(path);
  if (!versions) return versions.error();
  const std::string& directory = versions->back();
  if (const auto file = saved_model_file(directory)) return ModelPath{*file, directory};
  return no_model_error(directory);
}

Status check_not_foreign(std::string_view head, std::string_view name) {
  for (const ForeignFormat& format : kForeignFormats) {
    const std::string_view at_magic = head.substr(std::min(format.magic_offset, head.size()));
    // A graph has the name of its first node where Lite has its magic.
    if (starts_with(at_magic, format.magic) && head[0] != '\n' && head[0] != '#') {
      return foreign_format_error(format, name);
    }
  }
  return Done{};
}

}  // namespace ophist::detail
