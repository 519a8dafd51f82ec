// The text of `.Doc(...)`: a summary line, a description, and then `name: text` for any input,
// output or attr.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ophist::detail {

struct DocText {
  struct Section {
    std::string_view name;
    std::string text;
  };

  std::string_view summary;
  std::string description;
  std::vector<Section> sections;
};

/// Splits it as TensorFlow does. The summary and the names are views of `text`.
DocText split_doc(std::string_view text);

}  // namespace ophist::detail
