#include "history/update/ops_file.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/name_index.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "history/history_paths.hpp"
#include "history/load/dump.hpp"
#include "history/update/comments.hpp"
#include "ophist/print.hpp"
#include "proto/layout.hpp"

namespace ophist::detail {
namespace {

Status check_ops_file_path(const std::string& path, const std::string& history) {
  const PathKind kind = path_kind(path);
  if (path == "-" || kind == PathKind::kDirectory || kind == PathKind::kOther ||
      is_within(path, history)) {
    return file_error(ErrorCode::kBadRequest, path,
                      "the list of current ops needs a file of its own, outside the history");
  }
  const std::string directory = parent_directory(path);
  if (path_kind(directory) != PathKind::kDirectory && !is_within(history, directory)) {
    return write_error(path, "its directory is not there");
  }
  return Done{};
}

// Most ops have one version, so only its name tells such a file of a history from a list. A list
// of a project's only op may have that name too.
bool is_history_of_one_op(const OpList& list, const Comparison& comparison) {
  if (list.ops().size() != 1) return false;
  const std::string op(list.ops()[0].name());
  const std::string file = to_utf8(to_path(std::string(list.name())).filename());
  if (file != op + std::string(kHistoryExtension)) return false;
  return comparison.entries().size() != 1 || comparison.entries()[0].op.name() != op;
}

// What the list is, if it is not one that an update writes. Empty if it is.
std::string other_kind_of(const OpList& list) {
  if (list.is_binary()) return "binary";
  if (list.is_source()) return "C++ source";
  if (is_dump(list.bytes())) return "a dump of TensorFlow";
  const std::vector<Op>& ops = list.ops();
  const NameIndex places = NameIndex::of(ops);
  for (std::size_t i = 0; i < ops.size(); ++i) {
    const std::size_t first = places.find(ops[i].name());
    if (first == i || identical(ops[first], ops[i])) continue;
    return "a history, with several versions of " + in_quotes(ops[i].name());
  }
  return {};
}

// The file as it is now.
class OldOpsFile {
 public:
  Status read(const UpdateRequest& request, const std::vector<OpList>& current,
              const Comparison& comparison) {
    const std::string& path = request.ops_file;
    if (path_kind(path) == PathKind::kMissing) return Done{};
    const auto input = std::find_if(current.begin(), current.end(), [&](const OpList& list) {
      return list.has_path() && is_same_file(list.name(), path);
    });
    if (input != current.end()) {
      bytes_ = input->bytes();
      list_ = &*input;
    } else {
      const Result<std::string_view> bytes = reader_.read(path);
      if (!bytes) return bytes.error();
      bytes_ = *bytes;
      const Result<OpList>& parsed = parsed_.emplace(OpList::parse(*bytes, path));
      if (parsed) list_ = &*parsed;
      if (!parsed && parsed.error().code == ErrorCode::kOutOfMemory) return parsed.error();
    }
    std::string other_kind = list_ != nullptr ? other_kind_of(*list_) : "not a list of ops";
    if (other_kind.empty() && input == current.end() && is_history_of_one_op(*list_, comparison)) {
      other_kind = "named as the history of " + in_quotes(list_->ops()[0].name());
    }
    if (other_kind.empty()) return Done{};
    list_ = nullptr;
    if (request.overwrite) return Done{};
    return with_remedy(Remedy::kOverwrite,
                       file_error(ErrorCode::kBadRequest, path,
                                  "this file is " + other_kind +
                                      ", so the list of current ops does not replace it"));
  }

  // Empty if there is no file.
  [[nodiscard]] const std::optional<std::string_view>& bytes() const { return bytes_; }
  // Null unless it is a text list of current ops.
  [[nodiscard]] const OpList* list() const { return list_; }

 private:
  FileReader reader_;
  std::optional<Result<OpList>> parsed_;
  std::optional<std::string_view> bytes_;
  const OpList* list_ = nullptr;
};

// The ops that the update is not about stay as the old list has them.
std::vector<Op> ops_to_list(const Comparison& comparison, const OpList* old,
                            const CompatOptions& options) {
  std::vector<Op> ops;
  for (const Comparison::Entry& entry : comparison.entries()) ops.push_back(entry.op);
  if (old == nullptr || options.name.empty()) return ops;
  for (const Op op : old->ops()) {
    if (!is_selected(options, op.name())) ops.push_back(op);
  }
  std::stable_sort(ops.begin(), ops.end(), [](Op a, Op b) { return a.name() < b.name(); });
  return ops;
}

}  // namespace

Result<std::optional<FileChange>> plan_ops_file(const UpdateRequest& request,
                                                const std::string& history,
                                                const std::vector<OpList>& current,
                                                const Comparison& comparison) {
  if (Status status = check_ops_file_path(request.ops_file, history); !status)
    return status.error();
  OldOpsFile old;
  if (Status status = old.read(request, current, comparison); !status) return status.error();

  Result<std::string> text = to_text(ops_to_list(comparison, old.list(), request.options));
  if (text && old.list() != nullptr) text = with_comments_of(*old.bytes(), std::move(*text));
  if (!text) return text.error();
  FileChange change{request.ops_file, std::move(*text)};
  if (old.list() != nullptr && line_end_of(*old.bytes()) != "\n") {
    change.text = with_line_ends(change.text, line_end_of(*old.bytes()));
  }
  if (old.list() != nullptr && starts_with(*old.bytes(), kByteOrderMark)) {
    change.text.insert(0, kByteOrderMark);
  }
  if (old.bytes() == change.text) return std::optional<FileChange>();
  if (old.bytes()) change.original.emplace(*old.bytes());
  return std::optional(std::move(change));
}

}  // namespace ophist::detail
