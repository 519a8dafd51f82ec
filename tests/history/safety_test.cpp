// Nothing is overwritten, and nothing passes by mistake.
#include <atomic>
#include <filesystem>
#include <random>
#include <thread>
#include <type_traits>

#include "base/platform.hpp"
#include "history/update/update.hpp"
#include "proto/tokens.hpp"
#include "support/command.hpp"
#include "support/encode.hpp"
#include "support/random_text.hpp"

namespace ophist::test {
namespace {

namespace fs = std::filesystem;

template <class List, class = void>
constexpr bool kGivesBytes = false;
template <class List>
constexpr bool kGivesBytes<List, std::void_t<decltype(std::declval<List>().bytes())>> = true;
template <class List, class = void>
constexpr bool kGivesName = false;
template <class List>
constexpr bool kGivesName<List, std::void_t<decltype(std::declval<List>().name())>> = true;
static_assert(kGivesBytes<OpList&> && !kGivesBytes<OpList>);
static_assert(kGivesName<OpList&> && !kGivesName<OpList>);

struct Workspace {
  TempDir dir;
  std::string ops = dir.write("ops.pbtxt", op_with(""));
  std::string history = dir.path("history");

  // The ops file after an update of `current` that has it hold `old`.
  [[nodiscard]] std::string rewritten(const std::string& old, const std::string& current) const {
    const UpdateRequest request{{dir.write("ops.pbtxt", current)}, history, dir.write("f", old)};
    REQUIRE(must(update_history(request)).compat.problems.empty());
    CHECK(must(update_history(request)).files.empty());
    return dir.read("f");
  }
};

TEST_CASE_FIXTURE(Workspace, "the ops file replaces only a list of current ops, unless forced") {
  for (const std::string& victim :
       {std::string("node { name: 'n' op: 'NoOp' }"), std::string("Notes\n"),
        op_with("") + op_with("is_stateful: true"), bytes_field(1, bytes_field(1, "A")),
        std::string("REGISTER_OP(\"A\");"), std::string("op { graph_op_name: 'A' }"),
        "# ophist-dump 1\n" + op_with("")}) {
    CAPTURE(victim);
    UpdateRequest request{{ops}, history, dir.write("victim", victim)};
    CHECK(must_fail(update_history(request)).remedy == Remedy::kOverwrite);
    CHECK(dir.read("victim") == victim);
    CHECK_FALSE(fs::exists(history));
    request.overwrite = true;
    must(update_history(request));
    CHECK(dir.read("victim") == formatted(op_with("")));
    fs::remove_all(history);
  }
}

TEST_CASE_FIXTURE(Workspace, "the ops file keeps each comment by its field") {
  const std::string old = R"(# Licence

# About B
op {  # opens
  attr { name: "gone" type: "int" }  # was here
  # About k
  attr { name: "k" type: "type" allowed_values { list { type: [DT_HALF,  # half
    DT_FLOAT] } } }
  name: "B"  # why B
  # last
}
# end)";
  const std::string current = op_with("") + R"(op { name: 'B' attr { name: 'k' type: 'type'
      allowed_values { list { type: [DT_INT8, DT_HALF] } } } })";
  const std::string expected = R"(# Licence

op {
  name: "A"
}
# About B
op {  # opens
  name: "B"  # why B
  # About k
  attr {
    name: "k"
    type: "type"
    allowed_values {
      list {
        type: DT_INT8
        type: DT_HALF  # half
      }
    }
  }
  # was here
  # last
}
# end
)";
  CHECK(rewritten(old, current) == expected);
  CHECK(rewritten("\xEF\xBB\xBF" + replaced(old, "\n", "\r\n"), current) ==
        "\xEF\xBB\xBF" + replaced(expected, "\n", "\r\n"));
}

TEST_CASE_FIXTURE(Workspace, "no comment of the ops file is lost, however it is laid out") {
  const std::string current = read_file(fixture("history/Inv.pbtxt"));
  const OpList versions = must(OpList::parse(current));
  const std::string last = must(to_text(std::vector{versions.ops().back()}));
  std::mt19937 random(11);
  for (const Op version : versions.ops()) {
    const std::string old = respelled(random, must(to_text(std::vector{version})) + op_with(""));
    const std::string text = rewritten(old, last);
    CAPTURE(old);
    CHECK(formatted(text) == last);
    REQUIRE_FALSE(detail::find_comments(old).empty());
    CHECK(detail::find_comments(text).size() == detail::find_comments(old).size());
  }
}

TEST_CASE_FIXTURE(Workspace, "a file that someone edits during an update keeps that edit") {
  for (const char* name : {"history/A.pbtxt", "history/B.pbtxt", "ops.pbtxt"}) {
    fs::remove_all(history);
    dir.write("history/A.pbtxt", op_with(""));
    dir.write("ops.pbtxt", op_with("is_stateful: true") + "op { name: 'B' }");
    must_fail(detail::update_history({{ops}, history, ops}, [&](const detail::FileChange& change) {
      dir.write(name, "# edited");
      return detail::write_change(change);
    }));
    CHECK(dir.read(name) == "# edited");
  }
}

TEST_CASE_FIXTURE(Workspace, "a check that could not fail is an error") {
  const std::string empty = dir.write("empty.pbtxt", "# nothing\n");
  dir.write("holed/A.pbtxt", op_with(""));
  dir.write("holed/B.pbtxt", "");
  fs::create_directory(dir.path("linked"));
  fs::create_hard_link(ops, dir.path("linked/A.pbtxt"));
  for (const Strings& words : std::vector<Strings>{
           {"validate", ops, empty},
           {"compat", ops, "--db", empty},
           {"update", empty, "--db", history},
           {"compat", ops, "--db", dir.write("h.pbtxt", op_with("")), "--name", "Z*"}}) {
    CAPTURE(words);
    CHECK(run(words).status == 2);
  }
  for (const char* command : {"compat", "update"}) {
    CHECK(contains(run({command, ops, "--db", dir.path("holed")}).err, "B.pbtxt: error"));
    for (const std::string& same : {ops, dir.path("linked"), dir.path("linked/A.pbtxt")}) {
      CHECK(contains(run({command, ops, "--db", same}).err, "compared with themselves"));
    }
  }
}

TEST_CASE_FIXTURE(Workspace, "a buffer's name is never taken for a path") {
  std::vector<OpList> current;
  current.push_back(must(OpList::parse("op { name: 'B' }", ops)));
  CHECK(must(check_compat(current, must(load(ops)))).problems.at(0).location.line == 1);
  const Problem removed = must(check_compat(current, must(parse(op_with(""), ops)))).problems.at(0);
  CHECK(removed.location.file == ops);
  CHECK(removed.location.line == 0);
}

TEST_CASE_FIXTURE(Workspace, "what is unknown is not recorded, unless that is allowed") {
  for (const char* fields : {"input { name: 'x' }", "input_arg { name: 'x' type: DT_FLAOT }"}) {
    dir.write("ops.pbtxt", op_with(fields));
    const Run refused = run({"update", ops, "--db", history});
    CHECK(refused.status == 1);
    CHECK(contains(refused.err, "did you mean"));
    CHECK(contains(refused.err, "--allow-unknown"));
    CHECK_FALSE(fs::exists(history));
    CHECK(run({"validate", ops, "--allow-unknown"}).status == 0);
    CHECK(run({"update", ops, "--db", history, "--allow-unknown"}).status == 0);
    CHECK(run({"compat", ops, "--db", history}).status == 0);  // It is no longer new.
    fs::remove_all(history);
  }
}

TEST_CASE_FIXTURE(Workspace, "an op that Windows takes for a device gets no file") {
  dir.write("ops.pbtxt",
            op_with("") + "op { name: 'Aux' } op { name: 'Com1' } op { name: 'Cone' }");
  CHECK(rules_of(must(update_history({{ops}, history})).compat.problems) ==
        Strings{"file-name", "file-name"});
  CHECK_FALSE(fs::exists(history));
  CHECK(must(update_history({{ops}, dir.path("one.pbtxt")})).files.size() == 1);
}

TEST_CASE_FIXTURE(Workspace, "a history that could not be loaded again is not written") {
  // The innermost map entry is at the limit, and printing gives it a value one level deeper.
  const std::string deep = "func { attr { key: 'k' value { list { func { attr { key: 'k' value { " +
                           repeated("func { attr { key: 'k' value { ", 29) +
                           "list { func { attr { key: 'k' ";
  dir.write("ops.pbtxt", op_with("attr { name: 'f' type: 'func' default_value { " + deep +
                                 repeated("} ", kMaxNesting - 1)));
  must(OpList::load(ops));
  CHECK(must_fail(update_history({{ops}, history})).code == ErrorCode::kLimit);
  CHECK_FALSE(fs::exists(history));
}

TEST_CASE_FIXTURE(Workspace, "a glob picks one's own ops, and leaves the others alone") {
  dir.write("history/Theirs.pbtxt", "op { name: 'Theirs' }");
  dir.write("ops.pbtxt", "op { name: 'Mine' } op { name: 'bad' }");
  CHECK(run({"update", ops, "--db", history, "--name", "M*", "--ops-file", ops}).status == 0);
  CHECK(dir.files() == Strings{"history/Mine.pbtxt", "history/Theirs.pbtxt", "ops.pbtxt"});
  CHECK(dir.read("ops.pbtxt") == formatted("op { name: 'Mine' } op { name: 'bad' }"));
  CHECK(run({"compat", ops, "--db", history, "--name", "M*"}).status == 0);
  CHECK(run({"compat", ops, "--db", history, "--name", "T*"}).status == 1);
}

TEST_CASE_FIXTURE(Workspace, "an update says that it waits, and only when it does") {
  std::atomic<int> waits = 0;
  UpdateRequest request{{ops}, history};
  request.on_wait = [&](const std::string& /*directory*/) { ++waits; };
  std::thread waiting;
  {
    detail::File lock;
    REQUIRE_FALSE(lock.lock_directory(dir.path()));
    waiting = std::thread([&] { CHECK(static_cast<bool>(update_history(request))); });
    while (waits == 0) std::this_thread::yield();
    CHECK_FALSE(fs::exists(history));
  }
  waiting.join();
  must(update_history(request));
  CHECK(waits == 1);
}

TEST_CASE_FIXTURE(Workspace, "fmt says when it leaves comments out, and refuses other schemas") {
  const Run noted = run({"fmt", dir.write("f", "op { name: 'A#' }\n # note\n")});
  CHECK(noted.out == formatted("op { name: 'A#' }"));
  CHECK(contains(noted.err, ":2:2: warning"));
  CHECK(contains(noted.err, "text format"));
  CHECK(run({"fmt", ops}).err.empty());
  for (const char* text : {"op { graph_op_name: 'Abs' }", "layer { size: 1 }", "node {}"}) {
    const Run other = run({"fmt", dir.write("f", text)});
    CHECK(other.status == 2);
    CHECK(contains(other.err, "'ophist text format'"));
  }
}

}  // namespace
}  // namespace ophist::test
