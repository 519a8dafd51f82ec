// The library's remedies, as flags and commands.
#pragma once

#include <string_view>

#include "ophist/error.hpp"

namespace ophist::cli {

constexpr std::string_view advice(Remedy remedy) {
  switch (remedy) {
    case Remedy::kOverwrite:
      return "--force replaces it";
    case Remedy::kAllowUnknown:
      return "--allow-unknown lets it pass";
    case Remedy::kReadAsModel:
      return "'ophist check' reads models";
    case Remedy::kReadAsStore:
      return "'ophist export --db' prints its ops";
    case Remedy::kReadAsText:
      return "'ophist text format' lays out any schema, and keeps comments";
    case Remedy::kPrintAsText:
      return "'ophist fmt' turns it into text";
    case Remedy::kLabelSources:
      return "write each as --db LABEL=PATH";
    case Remedy::kUseCatalog:
      return "without --db, the built-in catalog answers";
    case Remedy::kGiveCustomOps:
      return "--ops FILE gives the definitions of custom ops";
    case Remedy::kUseDump:
      return "'ophist-dump' writes one from an installed TensorFlow";
    case Remedy::kNone:
      break;
  }
  return {};
}

}  // namespace ophist::cli
