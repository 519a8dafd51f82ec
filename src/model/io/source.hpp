// The bytes of a model, and where they came from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/platform.hpp"
#include "model/io/thinning.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

class ModelSource {
 public:
  /// A file, "-" for standard input, a SavedModel's directory, or a Serving directory, which
  /// stands for its highest version.
  Status load(const std::string& path);
  /// `bytes` must outlive this. `name` is for errors, and is never used as a path.
  Status borrow(std::string_view bytes, std::string_view name);

  /// The model. A large binary file is thinned: see thinning.hpp.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// What errors call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Turns the offset in an error from decoding bytes() as binary into an offset in the file.
  [[nodiscard]] Error with_file_offset(Error error) const;

  /// The absolute path of its file. Empty for standard input and for borrowed bytes.
  [[nodiscard]] const std::string& file() const { return file_; }
  /// The absolute path of the directory that it was loaded through, or empty.
  [[nodiscard]] const std::string& directory() const { return directory_; }
  /// The file as it was when it was read.
  [[nodiscard]] const FileStamp& stamp() const { return stamp_; }
  [[nodiscard]] const std::vector<Cut>& cuts() const { return thinned_.cuts; }

 private:
  Status read(const std::string& path);

  FileReader reader_;
  Thinned thinned_;
  std::string_view bytes_;
  std::string name_;
  std::string file_;
  std::string directory_;
  FileStamp stamp_;
};

}  // namespace ophist::detail
