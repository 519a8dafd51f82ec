// The bytes behind a path, and their definitions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "history/decode_ops.hpp"
#include "ops/decode.hpp"
#include "ops/freeze.hpp"

namespace ophist::detail {

struct SourceFiles {
  struct Input {
    std::string name;
    std::string_view bytes;
  };

  /// Whether it is one file, and that a snapshot.
  [[nodiscard]] bool is_snapshot() const;
  /// The sum of size_as_text() over the inputs.
  [[nodiscard]] std::size_t text_size() const;
  /// Lists it among the store's sources.
  void record_in(Store& store) const;

  std::string name;
  bool is_path = false;
  bool is_directory = false;
  std::vector<Input> inputs;
};

/// Reads a file, standard input, a directory, or the newest history of a checkout.
Result<SourceFiles> read_source(const std::string& path, FileReader& reader);

/// Adds the definitions of each input, and an origin for each, which takes the input's name.
Status decode_source(SourceFiles& source, Decoding& decoding, std::vector<Origin>& origins,
                     CppPolicy cpp = read_cpp);

/// A store of this source alone, with no label.
Result<Store> load_alone(SourceFiles& source, CppPolicy cpp);

}  // namespace ophist::detail
