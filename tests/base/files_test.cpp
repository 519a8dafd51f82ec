#include "base/files.hpp"

#include <filesystem>

#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/replace_file.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

namespace fs = std::filesystem;
using detail::is_same_file;
using detail::is_within;

const detail::FileKind& poem() {
  static const detail::FileKind kPoem{"a poem",
                                      [](std::string_view text) { return text[0] == 'O'; }};
  return kPoem;
}

TEST_CASE("files of every size are read whole, and outlast a change to the file") {
  const TempDir dir;
  detail::FileReader reader;
  for (const std::size_t size : {0U, 1U, 4096U, (1U << 20) - 1, 1U << 20, (4U << 20) + 1}) {
    std::string bytes = repeated("0123456", size / 7 + 1);
    bytes.resize(size);
    const std::string_view read = must(reader.read(dir.write("file", bytes)));
    dir.write("file", "");
    CHECK((read == bytes));
  }
}

TEST_CASE("paths are compared by what they lead to") {
  const TempDir dir;
  const std::string file = dir.write("a/b/file", "x");
  CHECK(is_same_file(file, dir.path("a/./missing/../b//file")));
  CHECK_FALSE(is_same_file(file, dir.write("a/b/twin", "x")));
  CHECK(is_within(file, file));
  CHECK(is_within(file, dir.path("a/")));
  CHECK(is_within(dir.path("a/new/newer"), dir.path("a")));
  CHECK_FALSE(is_within(dir.path("a"), file));
  CHECK_FALSE(is_within(dir.path("ab"), dir.path("a")));

  fs::create_hard_link(file, dir.path("hard"));
  CHECK(is_same_file(file, dir.path("hard")));
#if defined(_WIN32)
  CHECK(is_same_file(file, dir.path("A\\B\\File")));
  CHECK(is_within(dir.path("A\\old"), dir.path("a")));
#else
  fs::create_directory_symlink("a/b", dir.path("link"));
  CHECK(is_within(dir.path("link/new"), dir.path("a")));
  CHECK(is_within(dir.path("missing/../link/new"), dir.path("a")));
#endif
}

TEST_CASE("paths that do not exist yet are the same if any file system would say so") {
  const TempDir dir;
  CHECK(is_same_file(dir.path("new/Ops"), dir.path("NEW/ops")));
  CHECK(is_within(dir.path("new/ops"), dir.path("New")));
  CHECK_FALSE(is_within(dir.path("newer/ops"), dir.path("new")));
  CHECK_FALSE(is_within(dir.path("new"), dir.path("new/ops")));
}

TEST_CASE("the names of Windows' devices are reserved, with any extension") {
  for (const char* name : {"Aux", "con.pbtxt", "NUL.a.b", "Prn .txt", "Com1.pbtxt", "LPT9"}) {
    CHECK(detail::is_reserved_on_windows(name));
  }
  for (const char* name : {"", "Auxiliary.pbtxt", "Const", "Com", "Com10", "Comb", "a.con"}) {
    CHECK_FALSE(detail::is_reserved_on_windows(name));
  }
}

TEST_CASE("a rename to a new name replaces nothing") {
  const TempDir dir;
  const std::string file = dir.write("file", "new");
  dir.write("full/file", "");
  fs::create_directory(dir.path("empty"));
  CHECK(detail::rename_to_new(file, dir.write("taken", "old")) == std::errc::file_exists);
  CHECK(detail::rename_to_new(dir.path("full"), dir.path("empty")) == std::errc::file_exists);
  CHECK_FALSE(detail::rename_to_new(file, dir.path("free")));
  CHECK(dir.files() == Strings{"free", "full/file", "taken"});
  CHECK(dir.read("taken") == "old");
}

TEST_CASE("only a file of the right kind, an empty one or none is replaced") {
  const TempDir dir;
  for (const std::string& path : {dir.path("a"), dir.write("b", ""), dir.write("c", "O rose")}) {
    must(detail::check_replaceable(path, poem()));
    must(detail::replace_file_of_kind(path, {"O ", "wind"}, poem()));
    CHECK(read_file(path) == "O wind");
  }
  const std::string prose = dir.write("d", "Dear Sir");
  CHECK(must_fail(detail::check_replaceable(prose, poem())).remedy == Remedy::kOverwrite);
  const Error error = must_fail(detail::replace_file_of_kind(prose, {"O wind"}, poem()));
  CHECK(error.message == "it is not a poem, so it will not be replaced");
  CHECK(dir.read("d") == "Dear Sir");
  CHECK(must_fail(detail::replace_file(dir.path(), {"O wind"})).code == ErrorCode::kFile);
  CHECK(dir.files() == Strings{"a", "b", "c", "d"});
}

TEST_CASE("an edit in place does not undo someone else's") {
  const TempDir dir;
  const std::string path = dir.write("file", "theirs");
  CHECK(contains(must_fail(detail::replace_unchanged_file(path, {"mine"}, "first")).message,
                 "changed"));
  CHECK(dir.read("file") == "theirs");
  must(detail::replace_unchanged_file(path, {"ours"}, "theirs"));
  CHECK(dir.read("file") == "ours");
  CHECK(dir.files() == Strings{"file"});
}

TEST_CASE("a lock says that it is waiting only if it has to") {
  const TempDir dir;
  int waits = 0;
  std::optional<detail::File> first;
  REQUIRE_FALSE(first.emplace().lock_directory(dir.path(), [&] { ++waits; }));
  CHECK(waits == 0);
  detail::File second;
  CHECK_FALSE(second.lock_directory(dir.path(), [&] {
    ++waits;
    first.reset();
  }));
  CHECK(waits == 1);
}

#if !defined(_WIN32)
TEST_CASE("a replaced file keeps its permissions, and the links to it") {
  const TempDir dir;
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(dir.write("file", "old"), mode);
  fs::create_symlink("file", dir.path("link"));
  must(detail::replace_file(dir.path("link"), {"new"}));
  CHECK(dir.read("file") == "new");
  CHECK(fs::status(dir.path("file")).permissions() == mode);
}
#endif

}  // namespace
}  // namespace ophist::test
