// Writing an edited copy of a model.
#pragma once

#include <functional>
#include <string>

#include "base/replace_file.hpp"
#include "model/io/source.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

struct CopyRequest {
  std::string output;  ///< A directory if the model was loaded through one, else a file.
  bool overwrite = false;
  bool keeps_fingerprint = true;
  /// Asked often while the copy is written. If it says yes, nothing is left and the call fails.
  std::function<bool()> is_cancelled = {};
};

struct CopyReport {
  bool left_variables = false;    ///< A SavedModel's file was copied without what is beside it.
  bool left_fingerprint = false;  ///< There was a `fingerprint.pb`, and the copy has none.
};

/// Whether write_copy() may write to the output, as things stand.
Status check_output(const ModelSource& source, const CopyRequest& request);

/// `edited`, joined, is an edit of source.bytes() in the same encoding. Weights that were left in
/// the file are copied from there, and the lengths of the messages around them are put right.
Result<CopyReport> write_copy(const ModelSource& source, const Pieces& edited,
                              const CopyRequest& request);

/// What write_copy() would put in the model's file.
Result<std::string> copy_bytes(const ModelSource& source, const Pieces& edited);

}  // namespace ophist::detail
