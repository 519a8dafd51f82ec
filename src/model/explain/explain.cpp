#include "ophist/explain.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "model/explain/diagnosis.hpp"
#include "model/explain/log_text.hpp"
#include "ophist/limits.hpp"

namespace ophist {
namespace detail {
namespace {

// The different messages of a log, in order. Of those that repeat, it keeps the fullest.
class MessageTally {
 public:
  struct Entry {
    Logged logged;
    std::size_t count = 0;
  };

  void add(Logged logged) {
    if (logged.rule != Rule::kMissingAttr) return add_one(logged);
    for (const std::string& attr : std::exchange(logged.missing, {})) {
      logged.attr = attr;
      add_one(logged);
    }
  }

  [[nodiscard]] std::vector<Entry>& entries() { return entries_; }
  [[nodiscard]] std::size_t past_limit() const { return past_limit_; }

 private:
  // Nodes with other names, shapes or strides are still the same error.
  static std::string key_of(const Logged& logged) {
    std::vector<std::string> dtypes;
    for (const LoggedSetting& setting : logged.settings) {
      if (logged.rule != Rule::kNoKernel) break;
      for (const std::string& value : setting.values) {
        if (starts_with(value, "DT_")) dtypes.push_back(setting.attr + '=' + value);
      }
    }
    std::sort(dtypes.begin(), dtypes.end());
    std::string key(rule_info(logged.rule).id);
    key +=
        (logged.is_warning ? "?\n" : "!\n") + logged.op + '\n' + logged.attr + '\n' + logged.value;
    for (const std::string& dtype : dtypes) key += '\n' + dtype;
    return key + '\n' + (logged.devices.empty() ? "CPU" : logged.devices[0]);
  }

  void add_one(const Logged& logged) {
    std::string key = key_of(logged);
    const auto known = indexes_.find(key);
    if (known != indexes_.end()) {
      Entry& entry = entries_[known->second];
      ++entry.count;
      if (logged.size <= entry.logged.size) return;
      Logged fuller = logged;
      fuller.line = entry.logged.line;
      if (!entry.logged.node.empty()) fuller.node = entry.logged.node;
      entry.logged = std::move(fuller);
    } else if (entries_.size() == kMaxExplainedErrors) {
      ++past_limit_;
    } else {
      indexes_.emplace(std::move(key), entries_.size());
      entries_.push_back({logged, 1});
    }
  }

  std::map<std::string, std::size_t> indexes_;
  std::vector<Entry> entries_;
  std::size_t past_limit_ = 0;
};

ExplainedError explain_one(const Diagnosis& diagnosis, std::size_t count) {
  const Logged& logged = diagnosis.logged();
  ExplainedError error;
  error.rule = logged.rule;
  error.op = logged.op;
  error.attr = logged.attr;
  error.value = logged.value;
  error.node = logged.node;
  error.line = logged.line;
  error.count = count;
  error.is_warning = logged.is_warning;
  for (const Release release : diagnosis.store().releases()) {
    if (diagnosis.accepts(release)) error.accepted_by.push_back(release);
  }
  name_suspects(diagnosis, error);
  advise(diagnosis, error);
  return error;
}

Result<Explanation> explain_text(std::string_view log, const Store& store) {
  if (store.releases().empty()) {
    return with_remedy(Remedy::kUseCatalog,
                       Error(ErrorCode::kBadRequest,
                             "errors are explained by releases, and history files carry none"));
  }
  if (log.size() > kMaxInputBytes) return input_too_large({});
  MessageTally tally;
  find_messages(clean_log(log), [&](Logged logged) { tally.add(std::move(logged)); });

  Explanation explanation;
  explanation.unexplained = tally.past_limit();
  std::vector<std::size_t> accepted(store.releases().size());
  for (MessageTally::Entry& entry : tally.entries()) {
    explanation.errors.push_back(
        explain_one(Diagnosis(std::move(entry.logged), store), entry.count));
    for (const Release release : explanation.errors.back().accepted_by) ++accepted[release.index()];
  }
  for (const Release release : store.releases()) {
    const std::size_t count = accepted[release.index()];
    if (count != 0 && count == explanation.errors.size())
      explanation.accepted_by.push_back(release);
  }
  return explanation;
}

}  // namespace
}  // namespace detail

Result<Explanation> explain_log(std::string_view log, const Store& releases) {
  return detail::guarded([&] { return detail::explain_text(log, releases); });
}

Result<Explanation> explain_log_file(std::string_view path, const Store& releases) {
  return detail::guarded([&]() -> Result<Explanation> {
    detail::FileReader reader;
    const auto log = reader.read_growing(std::string(path));
    return log ? detail::explain_text(*log, releases) : log.error();
  });
}

}  // namespace ophist
