#include <filesystem>
#include <thread>

#include "history/update/update.hpp"
#include "support/support.hpp"

#if !defined(_WIN32)
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#endif

namespace ophist::test {
namespace {

namespace fs = std::filesystem;

std::string canonical(const std::string& name, bool stateful = false) {
  return "op {\n  name: \"" + name + "\"\n" + (stateful ? "  is_stateful: true\n" : "") + "}\n";
}

struct Project {
  TempDir dir;

  [[nodiscard]] UpdateRequest request(const std::string& current,
                                      const std::string& history = "history") const {
    return {{dir.write("current.pbtxt", current)}, dir.path(history)};
  }
};

TEST_CASE_FIXTURE(Project, "a history starts from nothing, grows, and is then left alone") {
  CHECK(must(update_history(request("op { name: 'A' summary: 'docs' }", "new/history")))
            .compat.added == Strings{"A"});
  const UpdateRequest second = request(canonical("B") + canonical("A", true), "new/history");
  CHECK(must(update_history(second)).files ==
        Strings{dir.path("new/history/A.pbtxt"), dir.path("new/history/B.pbtxt")});
  CHECK(dir.read("new/history/A.pbtxt") == canonical("A") + canonical("A", true));
  CHECK(must(update_history(second)).files.empty());
  CHECK(dir.files() == Strings{"current.pbtxt", "new/history/A.pbtxt", "new/history/B.pbtxt"});
}

TEST_CASE_FIXTURE(Project, "the ops file does not replace an older history that has one version") {
  UpdateRequest update = request(canonical("A", true) + canonical("B"));
  update.ops_file = dir.write("older/A.pbtxt", canonical("A"));
  CHECK(contains(must_fail(update_history(update)).message, "the history of 'A'"));
  CHECK(dir.read("older/A.pbtxt") == canonical("A"));
  CHECK(dir.files() == Strings{"current.pbtxt", "older/A.pbtxt"});
  update.overwrite = true;
  must(update_history(update));
  CHECK(dir.read("older/A.pbtxt") == canonical("A", true) + canonical("B"));

  UpdateRequest only_op = request(canonical("A", true), "other");
  only_op.ops_file = dir.write("A.pbtxt", canonical("A"));
  must(update_history(only_op));
  CHECK(dir.read("A.pbtxt") == canonical("A", true));
}

TEST_CASE_FIXTURE(Project, "a single file keeps its order, its comments and its line ends") {
  dir.write("h.pbtxt",
            "\xEF\xBB\xBFh.pbtxt\r\nop { name: 'B' } # bee\r\n# dee\r\nop < name: 'D' >");
  must(update_history(request(
      canonical("A") + canonical("B", true) + canonical("C") + canonical("D", true), "h.pbtxt")));
  const auto crlf = [](const std::string& text) { return replaced(text, "\n", "\r\n"); };
  CHECK(dir.read("h.pbtxt") == "\xEF\xBB\xBFh.pbtxt\r\n" + crlf(canonical("A")) +
                                   "op { name: 'B' } # bee\r\n" +
                                   crlf(canonical("B", true) + canonical("C")) +
                                   "# dee\r\nop < name: 'D' >\r\n" + crlf(canonical("D", true)));
}

TEST_CASE_FIXTURE(Project, "any layout of a single file gets the new version last") {
  for (const char* text :
       {"op { name: 'A' } op { name: 'B' } # end", "op [{ name: 'A' }, { name: 'B' }]",
        "op { name: 'B' }\n; op { name: 'A' }\n,"}) {
    dir.write("h.pbtxt", text);
    must(update_history(request(canonical("A", true) + canonical("B", true), "h.pbtxt")));
    CHECK(must(to_text(must(load(dir.path("h.pbtxt"))))) ==
          canonical("A") + canonical("A", true) + canonical("B") + canonical("B", true));
  }
}

TEST_CASE_FIXTURE(Project,
                  "an op is added to the file that has it, and a new file follows its neighbour") {
  dir.write("history/misc.pbtxt", "op { name: 'A' }\r\n");
  must(update_history(request(canonical("A", true) + canonical("B"))));
  CHECK(formatted(dir.read("history/misc.pbtxt")) == canonical("A") + canonical("A", true));
  CHECK(dir.read("history/B.pbtxt") == replaced(canonical("B"), "\n", "\r\n"));
}

TEST_CASE_FIXTURE(Project, "the list of current ops is sorted, keeps docs, and may be an input") {
  UpdateRequest update = request("# Licence\n\nop { name: 'B' summary: 's' }");
  update.files.push_back(dir.write("more.pbtxt", canonical("A")));
  update.ops_file = update.files[0];
  must(update_history(update));
  CHECK(dir.read("current.pbtxt") ==
        "# Licence\n\n" + canonical("A") + "op {\n  name: \"B\"\n  summary: \"s\"\n}\n");
  CHECK(must(update_history(update)).files.empty());
  update.ops_file = dir.path("history/A.pbtxt");
  CHECK(must_fail(update_history(update)).code == ErrorCode::kBadRequest);
}

TEST_CASE_FIXTURE(Project, "nothing is written in a dry run, or if any op has a problem") {
  UpdateRequest update = request(canonical("A"), "new/history");
  update.ops_file = dir.path("ops.pbtxt");
  update.dry_run = true;
  CHECK(must(update_history(update)).files.size() == 2);
  update.dry_run = false;
  dir.write("current.pbtxt", canonical("A") + canonical("bad"));
  CHECK(must(update_history(update)).files.empty());
  CHECK_FALSE(fs::exists(dir.path("new")));
  CHECK(dir.files() == Strings{"current.pbtxt"});
}

TEST_CASE_FIXTURE(Project, "current ops inside the history directory are refused") {
  const UpdateRequest update = request(canonical("A"), "");
  CHECK(contains(must_fail(update_history(update)).message, "compared with themselves"));
  std::vector<OpList> lists;
  lists.push_back(must(OpList::load(update.files[0])));
  CHECK(must_fail(check_compat(lists, must(load(dir.path())))).code == ErrorCode::kBadRequest);
  const UpdateRequest upper{{dir.write("upper/ops.PBTXT", canonical("A"))}, dir.path("upper")};
  CHECK(contains(must_fail(update_history(upper)).message, "compared with themselves"));
}

TEST_CASE_FIXTURE(Project, "what is recorded is accepted, though text cannot carry all of a NaN") {
  const UpdateRequest update =
      request(op_with("attr { name: 'f' type: 'float' default_value { f: -nan } }"));
  CHECK(must(update_history(update)).is_new);
  CHECK(must(update_history(update)).compat.changed.empty());
}

TEST_CASE_FIXTURE(Project, "a name cannot lead a write astray") {
  dir.write("history/Abc.pbtxt", canonical("Abc"));
  const auto broken = [&](const std::string& ops) {
    return rules_of(must(update_history(request(canonical("Abc") + ops))).compat.problems);
  };
  CHECK(broken(canonical("../Out")) == Strings{"op-name"});
  CHECK(broken(canonical("_/../../Out")).empty());
  CHECK(broken(canonical("ABC")) == Strings{"file-name"});
  CHECK(broken(canonical("Xy") + canonical("XY")) == Strings{"file-name"});
  CHECK(broken(canonical(std::string(300, 'L'))) == Strings{"file-name"});
  CHECK(dir.files() == Strings{"current.pbtxt", "history/Abc.pbtxt"});
}

TEST_CASE("when any one write fails, every file is whole and a rerun finishes") {
  for (int failing = 0; failing < 3; ++failing) {
    const Project project;
    project.dir.write("history/A.pbtxt", canonical("A"));
    UpdateRequest update = project.request(canonical("B") + canonical("A", true));
    update.ops_file = update.files[0];
    int writes = 0;
    const Error error =
        must_fail(detail::update_history(update, [&](const detail::FileChange& change) {
          return writes++ == failing ? Error(ErrorCode::kFile, "disk full")
                                     : detail::write_change(change);
        }));
    CHECK(error.message == "disk full");
    CHECK(must(update_history(update)).files.size() == static_cast<std::size_t>(3 - failing));
    CHECK(must(to_text(must(load(update.history)))) ==
          canonical("A") + canonical("A", true) + canonical("B"));
    CHECK(project.dir.read("current.pbtxt") == canonical("A", true) + canonical("B"));
  }
}

TEST_CASE_FIXTURE(Project, "updates at once lose nothing") {
  const std::string ops = dir.write("ops.pbtxt", "");
  std::string expected;
  std::vector<std::thread> threads;
  for (const std::string name : {"A", "B", "C", "D", "E", "F"}) {
    expected += canonical(name);
    const UpdateRequest update{{ops, dir.write(name, canonical(name))}, dir.path("h.pbtxt"), ops};
    threads.emplace_back([update] { CHECK(static_cast<bool>(update_history(update))); });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(dir.read("h.pbtxt") == expected);
  CHECK(dir.read("ops.pbtxt") == expected);
}

#if !defined(_WIN32)
TEST_CASE_FIXTURE(Project, "ops from a pipe start a history whose parent directory is new too") {
  std::array<int, 2> ends{};
  const std::string ops = canonical("A");
  REQUIRE(::pipe(ends.data()) == 0);
  REQUIRE(::write(ends[1], ops.data(), ops.size()) > 0);
  ::close(ends[1]);
  must(update_history({{"/dev/fd/" + std::to_string(ends[0])}, dir.path("new/history")}));
  ::close(ends[0]);
  CHECK(dir.read("new/history/A.pbtxt") == ops);
}

TEST_CASE_FIXTURE(Project, "permissions and symbolic links are kept") {
  const fs::perms mode = fs::perms::owner_read | fs::perms::group_read;
  fs::permissions(dir.write("real.pbtxt", canonical("A")), mode);
  fs::create_symlink("real.pbtxt", dir.path("link.pbtxt"));
  must(update_history(request(canonical("A", true), "link.pbtxt")));
  CHECK(fs::is_symlink(dir.path("link.pbtxt")));
  CHECK(fs::status(dir.path("real.pbtxt")).permissions() == mode);
  CHECK(dir.read("real.pbtxt") == canonical("A") + canonical("A", true));
}

TEST_CASE_FIXTURE(Project, "a write that runs out of room leaves the old file and no other") {
  dir.write("h.pbtxt", canonical("A"));
  const UpdateRequest update = request(canonical("A", true), "h.pbtxt");
  rlimit limit{};
  REQUIRE(::getrlimit(RLIMIT_FSIZE, &limit) == 0);
  const rlimit tight{30, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const auto result = update_history(update);
  ::setrlimit(RLIMIT_FSIZE, &limit);
  static_cast<void>(std::signal(SIGXFSZ, handler));
  CHECK(must_fail(result).code == ErrorCode::kFile);
  CHECK(dir.read("h.pbtxt") == canonical("A"));
  CHECK(dir.files() == Strings{"current.pbtxt", "h.pbtxt"});
}
#endif

}  // namespace
}  // namespace ophist::test
