#pragma once

#include "fuzz.hpp"
#include "ophist/ophist.hpp"

namespace ophist::test {

/// Puts every query and rule to a store.
inline void exercise(const Store& store) {
  for (const History history : store.histories()) {
    static_cast<void>(store.history(history.name()));
    static_cast<void>(describe_releases(store.releases(), releases_with(history), Gaps::kShow));
    static_cast<void>(since(history, "T", "half"));
    if (const auto log = change_log(history)) {
      for (const LogEntry& entry : *log) {
        for (const Change& change : entry.changes) static_cast<void>(to_string(change));
      }
    }
    for (const Op op : history) {
      static_cast<void>(validate(op));
      static_cast<void>(unknown_fields(op));
      for (const Attr attr : op.attrs()) {
        static_cast<void>(summarize(attr) + summarize(attr.allowed_dtypes()));
      }
      for (const Arg arg : op.inputs()) static_cast<void>(summarize(op.allowed_dtypes(arg.name())));
    }
  }
}

}  // namespace ophist::test
