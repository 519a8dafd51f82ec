#include <csignal>
#include <filesystem>

#include "cli/interrupt.hpp"
#include "model/io/copy.hpp"
#include "support/encode.hpp"
#include "support/support.hpp"

#if !defined(_WIN32)
#include <sys/resource.h>
#endif

namespace ophist::test {
namespace {

namespace fs = std::filesystem;
using detail::CopyReport;

struct Copier {
  TempDir dir;
  detail::CopyRequest request;

  Copier() {
    dir.write("in/saved_model.pbtxt", "model");
    dir.write("in/fingerprint.pb", "fingerprint");
    dir.write("in/assets/words.txt", "words");
    dir.write("in/variables/variables.index", "index");
  }

  Result<CopyReport> copy(const std::string& input, const std::string& output) {
    detail::ModelSource source;
    must(source.load(dir.path(input)));
    request.output = dir.path(output);
    return write_copy(source, {source.bytes(), " edited"}, request);
  }

  // Runs `event` once, when the copy has begun.
  void during_copy(const std::function<void()>& event) {
    request.is_cancelled = [event, is_done = false]() mutable {
      if (!std::exchange(is_done, true)) event();
      return false;
    };
  }

  [[nodiscard]] Strings names_in(const std::string& name = {}) const {
    Strings names;
    REQUIRE_FALSE(detail::list_directory(dir.path(name), names));
    std::sort(names.begin(), names.end());
    return names;
  }
};

TEST_CASE_FIXTURE(Copier, "a SavedModel is copied whole, and its fingerprint on request") {
  CHECK_FALSE(must(copy("in", "out/")).left_fingerprint);
  CHECK(dir.read("out/saved_model.pbtxt") == "model edited");
  CHECK(dir.read("out/variables/variables.index") == "index");
  CHECK(dir.read("out/fingerprint.pb") == "fingerprint");

  request.keeps_fingerprint = false;
  CHECK(must(copy("in", "other")).left_fingerprint);
  CHECK(names_in("other") == Strings{"assets", "saved_model.pbtxt", "variables"});
  CHECK(must(copy("in/saved_model.pbtxt", "file")).left_variables);
  CHECK(names_in() == Strings{"file", "in", "other", "out"});
}

TEST_CASE_FIXTURE(Copier, "the input is never the output, nor above it or inside it") {
  request.overwrite = true;
  fs::create_hard_link(dir.path("in/saved_model.pbtxt"), dir.path("hard"));
  for (const char* output : {"in", "in/.", "in/sub", "in/assets", ".", "new/../in"}) {
    CHECK(contains(must_fail(copy("in", output)).message, "the model itself"));
  }
  for (const char* output : {"in/./saved_model.pbtxt", "hard", "in/variables/variables.index"}) {
    CHECK(contains(must_fail(copy("in/saved_model.pbtxt", output)).message, "the model itself"));
  }
#if defined(_WIN32)
  CHECK_FALSE(copy("in", "IN\\old"));
  CHECK_FALSE(copy("in/saved_model.pbtxt", "in/Saved_Model.pbtxt"));
#endif
}

TEST_CASE_FIXTURE(Copier, "what is at the output stays, even if it appears during the copy") {
  for (const char* input : {"in", "in/saved_model.pbtxt"}) {
    for (const char* theirs : {"out", "out/saved_model.pb"}) {
      during_copy([&] { dir.write(theirs, "theirs"); });
      CHECK(must_fail(copy(input, "out")).remedy == Remedy::kOverwrite);
      CHECK(must_fail(copy(input, "out")).remedy == Remedy::kOverwrite);
      CHECK(dir.read(theirs) == "theirs");
      CHECK(names_in() == Strings{"in", "out"});
      fs::remove_all(dir.path("out"));
    }
  }
}

TEST_CASE_FIXTURE(Copier, "overwriting replaces the old model, and nothing else") {
  request.overwrite = true;
  request.keeps_fingerprint = false;
  for (const std::string name :
       {"saved_model.pb", "fingerprint.pb", "variables/variables.index", "assets/words.txt",
        "variables/variables.data-00000-of-00001", "debug/saved_model_debug_info.pb", "notes.txt",
        "variables/notes.txt", "logs/run/1.txt"}) {
    dir.write("out/" + name, "old");
  }
  must(copy("in", "out"));
  CHECK(names_in() == Strings{"in", "out"});
  CHECK(names_in("out") ==
        Strings{"assets", "logs", "notes.txt", "saved_model.pbtxt", "variables"});
  CHECK(names_in("out/variables") == Strings{"notes.txt", "variables.index"});
  CHECK(dir.read("out/logs/run/1.txt") == "old");
  CHECK(dir.read("out/assets/words.txt") == "words");

  during_copy([&] { dir.write("thesis/chapter.txt", "mine"); });
  CHECK(contains(must_fail(copy("in", "thesis")).message, "not a SavedModel"));
  CHECK(names_in("thesis") == Strings{"chapter.txt"});
}

TEST_CASE_FIXTURE(Copier, "overwriting puts no file in place of a directory, nor the reverse") {
  request.overwrite = true;
  dir.write("notes.txt", "Dear Sir");
  must(copy("in/saved_model.pbtxt", "notes.txt"));
  CHECK(dir.read("notes.txt") == "model edited");
  CHECK(contains(must_fail(copy("in", "notes.txt")).message, "not a SavedModel"));
  must(copy("in", "out"));
  CHECK(contains(must_fail(copy("in/saved_model.pbtxt", "out")).message, "not a file"));
}

TEST_CASE_FIXTURE(Copier, "an input that changes is noticed, and nothing is written") {
  const std::string tensor = bytes_field(8, bytes_field(4, std::string(300'000, 'w')));
  dir.write("in/frozen.pb", bytes_field(1, bytes_field(5, bytes_field(2, tensor))));
  const std::pair<const char*, const char*> changes[] = {
      {"in/frozen.pb", "in/frozen.pb"},       {"in/saved_model.pbtxt", "in/saved_model.pbtxt"},
      {"in", "in/saved_model.pbtxt"},         {"in", "in/assets/words.txt"},
      {"in", "in/variables/variables.index"},
  };
  for (const auto& change : changes) {
    during_copy([&] { dir.write(change.second, dir.read(change.second) + '!'); });
    const Error error = must_fail(copy(change.first, "out"));
    CHECK(contains(error.message, "changed"));
    CHECK(fs::equivalent(error.location.file, dir.path(change.second)));
    CHECK(names_in() == Strings{"in"});
  }
}

TEST_CASE_FIXTURE(Copier, "a copy that is cancelled at any point leaves nothing") {
  for (const char* input : {"in", "in/saved_model.pbtxt"}) {
    int cancelled = 0;
    for (;; ++cancelled) {
      request.is_cancelled = [left = cancelled]() mutable { return left-- == 0; };
      const Result<CopyReport> result = copy(input, "out");
      if (result) break;
      REQUIRE(result.error().code == ErrorCode::kCancelled);
      CHECK(names_in() == Strings{"in"});
    }
    CHECK(cancelled > 2);
    fs::remove_all(dir.path("out"));
  }
}

TEST_CASE_FIXTURE(Copier, "the name of borrowed bytes is not a path") {
  request.output = dir.path("in/copy");
  detail::ModelSource source;
  must(source.borrow("bytes", request.output));
  must(write_copy(source, {source.bytes()}, request));
  CHECK(dir.read("in/copy") == "bytes");
}

TEST_CASE("an interrupt waits until the command has tidied up") {
  static volatile std::sig_atomic_t has_arrived = 0;
  const auto previous = std::signal(SIGINT, [](int /*signal*/) { has_arrived = 1; });
  {
    const cli::DeferredInterrupt interrupt;
    CHECK_FALSE(cli::DeferredInterrupt::is_pending());
    static_cast<void>(std::raise(SIGINT));
    CHECK(cli::DeferredInterrupt::is_pending());
    CHECK(int{has_arrived} == 0);
  }
  CHECK(int{has_arrived} == 1);
  static_cast<void>(std::signal(SIGINT, previous));
}

#if !defined(_WIN32)
TEST_CASE_FIXTURE(Copier, "a full disk is the output's fault") {
  dir.write("in/variables/variables.data-00000-of-00001", std::string(100'000, 'w'));
  rlimit usual{};
  REQUIRE(::getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{1000, usual.rlim_max};
  const auto previous = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &small);
  const Result<CopyReport> result = copy("in", "out");
  ::setrlimit(RLIMIT_FSIZE, &usual);
  static_cast<void>(std::signal(SIGXFSZ, previous));
  CHECK(must_fail(result).location.file == dir.path("out"));
  CHECK(names_in() == Strings{"in"});
}

TEST_CASE_FIXTURE(Copier, "a private model stays private") {
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(dir.path("in/saved_model.pbtxt"), mode);
  fs::permissions(dir.path("in/variables"), fs::perms::owner_all);
  request.overwrite = true;
  dir.write("file", "open to all");
  must(copy("in/saved_model.pbtxt", "file"));
  must(copy("in", "out"));
  CHECK(fs::status(dir.path("file")).permissions() == mode);
  CHECK(fs::status(dir.path("out/saved_model.pbtxt")).permissions() == mode);
  CHECK(fs::status(dir.path("out/variables")).permissions() == fs::perms::owner_all);
}

TEST_CASE_FIXTURE(Copier,
                  "links in the input are followed, unless they go nowhere or in a circle") {
  request.overwrite = true;
  fs::create_symlink(dir.write("elsewhere", "linked"), dir.path("in/link"));
  must(copy("in", "out"));
  CHECK_FALSE(fs::is_symlink(dir.path("out/link")));
  CHECK(dir.read("out/link") == "linked");
  for (const char* target : {"nowhere", ".", "..", "../out/link"}) {
    fs::remove(dir.path("in/link"));
    fs::create_symlink(target, dir.path("in/link"));
    CHECK(contains(must_fail(copy("in", "out")).message, "it is a link to"));
    CHECK(names_in() == Strings{"elsewhere", "in", "out"});
  }
}

TEST_CASE_FIXTURE(Copier, "overwriting deletes nothing through a link in the old model") {
  request.overwrite = true;
  dir.write("out/saved_model.pb", "old");
  dir.write("shared/variables.index", "shared");
  fs::create_directory_symlink("../shared", dir.path("out/variables"));
  must(copy("in", "out"));
  CHECK(dir.read("shared/variables.index") == "shared");
  CHECK(dir.read("out/variables/variables.index") == "index");
}
#endif

}  // namespace
}  // namespace ophist::test
