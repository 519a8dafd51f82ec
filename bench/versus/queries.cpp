// Questions put to a store that is already loaded.
#include <algorithm>
#include <map>
#include <random>

#include "ophist/catalog.hpp"
#include "ophist/kernels.hpp"
#include "ophist/ophist.hpp"
#include "peer/peer.hpp"
#include "versus/contest.hpp"

namespace ophist::bench {
namespace {

// Every type attr of every one of `ops`, several times over, in random order.
std::vector<Question> make_questions(const std::vector<Op>& ops) {
  std::mt19937 random(1);
  std::vector<Question> questions;
  for (const Op op : ops) {
    for (const Attr attr : op.attrs()) {
      for (int i = 0; i < 16 && attr.allowed_dtypes(); ++i) {
        questions.push_back({std::string(op.name()), std::string(attr.name()), op.version(),
                             static_cast<int>(1 + random() % 23)});
      }
    }
  }
  std::shuffle(questions.begin(), questions.end(), random);
  return {questions.begin(), questions.end()};  // A copy has its strings in the order of use.
}

std::size_t count_by_names(const Store& store, const std::vector<Question>& questions) {
  std::size_t count = 0;
  for (const Question& q : questions) {
    const auto dtype = static_cast<DType>(q.dtype);
    count += store.allowed_dtypes(q.op, q.name, q.version).allows(dtype) == Answer::kYes ? 1U : 0U;
  }
  return count;
}

// The questions, with each op and attr looked up beforehand.
class ResolvedQuestions {
 public:
  ResolvedQuestions(const Store& store, const std::vector<Question>& questions) {
    for (const Question& q : questions) {
      auto handle = handles_.find({q.op, q.name});
      if (handle == handles_.end()) {
        const DTypeHistory resolved = must(DTypeHistory::resolve(store.history(q.op), q.name));
        handle = handles_.emplace(std::pair(q.op, q.name), resolved).first;
      }
      questions_.push_back({&handle->second, q.version, static_cast<DType>(q.dtype)});
    }
  }

  [[nodiscard]] std::size_t count_allowed() const {
    std::size_t count = 0;
    for (const Resolved& q : questions_) {
      count += q.handle->at(q.version).allows(q.dtype) == Answer::kYes ? 1U : 0U;
    }
    return count;
  }

 private:
  struct Resolved {
    const DTypeHistory* handle;
    std::size_t version;
    DType dtype;
  };

  std::map<std::pair<std::string, std::string>, DTypeHistory> handles_;
  std::vector<Resolved> questions_;
};

void dtype_queries(const std::string& history, Contest& contest) {
  Row by_names{"Query by names", "map of messages"};
  Row by_handle{"Query through a handle", "resolved pointer"};
  if (!contest.wants_any({by_names.work, by_handle.work})) return;
  const Store store = must(parse(history));
  std::vector<Op> ops;
  for (const History chain : store.histories()) ops.insert(ops.end(), chain.begin(), chain.end());
  const std::vector<Question> questions = make_questions(ops);
  if (questions.empty()) return;
  by_names.items = by_handle.items = questions.size();
  const ResolvedQuestions resolved(store, questions);
  const auto peer = peer_parse_ops(history);
  if (peer) peer->prepare(questions);

  const std::size_t allowed = count_by_names(store, questions);
  require(resolved.count_allowed() == allowed &&
              (!peer || (peer->count_by_names(questions) == allowed &&
                         peer->count_by_pointers() == allowed)),
          "all give the same answers");
  contest.time(
      by_names, [&] { return count_by_names(store, questions); },
      if_peer([&] { return peer->count_by_names(questions); }));
  contest.time(
      by_handle, [&] { return resolved.count_allowed(); },
      if_peer([&] { return peer->count_by_pointers(); }));
}

// Both sides are ophist's, and ask the catalog's newest release about the same attrs and dtypes.
void kernel_queries(Contest& contest) {
  Row row{"Query a kernel by names", "a dtype query"};
  if (!contest.wants(row.work)) return;
  const Store store = catalog();
  const Release release = must(select_release(store.releases(), "latest"));
  const std::vector<Question> questions = make_questions(must(select_ops(store, "latest")));
  row.items = questions.size();
  const Work kernels = [&] {
    std::size_t count = 0;
    for (const Question& q : questions) {
      const HasKernel answer =
          has_kernel(store, q.op, release, Device::kCpu, {{q.name, static_cast<DType>(q.dtype)}});
      count += answer == HasKernel::kYes ? 1U : 0U;
    }
    return count;
  };
  require(kernels() != 0, "the newest release has kernels");
  contest.time(row, kernels, [&] { return count_by_names(store, questions); });
}

}  // namespace

void add_query_rows(const Inputs& inputs, Contest& contest) {
  dtype_queries(inputs.history, contest);
  kernel_queries(contest);
}

}  // namespace ophist::bench
