// Input is never read past its end, and limits are refused by name.
#include <cstring>

#include "support/encode.hpp"
#include "support/support.hpp"

#if !defined(_WIN32)
#include <sys/mman.h>
#endif

namespace ophist::test {
namespace {

#if !defined(_WIN32)
// Memory whose last byte is just before a page that cannot be read.
class GuardedBuffer {
 public:
  GuardedBuffer() { REQUIRE(::mprotect(memory_ + kSize, kSize, PROT_NONE) == 0); }
  GuardedBuffer(const GuardedBuffer&) = delete;
  GuardedBuffer& operator=(const GuardedBuffer&) = delete;
  ~GuardedBuffer() { ::munmap(memory_, 2 * kSize); }

  std::string_view hold(std::string_view bytes) {
    char* const start = memory_ + kSize - bytes.size();
    std::memcpy(start, bytes.data(), bytes.size());
    return {start, bytes.size()};
  }

 private:
  static constexpr std::size_t kSize = 65536;
  char* memory_ = static_cast<char*>(
      ::mmap(nullptr, 2 * kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

TEST_CASE("every prefix either parses or gives a position inside it, and is not read past") {
  GuardedBuffer buffer;
  for (const char* name :
       {"every_field.pbtxt", "every_field.pb", "history/MaxPoolGradWithArgmax.pbtxt",
        "server.pbtxt", "graph.pbtxt", "version1.ophist"}) {
    const std::string whole = read_file(fixture(name));
    std::size_t misplaced = 0;
    for (std::size_t size = 0; size <= whole.size(); ++size) {
      const std::string_view prefix = buffer.hold(std::string_view(whole).substr(0, size));
      const auto is_misplaced = [&](const auto& result) {
        return !result && (result.error().message.empty() || result.error().location.offset > size);
      };
      if (is_misplaced(parse(prefix)) || is_misplaced(pbtxt::Document::parse(prefix)) ||
          is_misplaced(Model::parse(prefix))) {
        ++misplaced;
      }
    }
    CHECK_MESSAGE(misplaced == 0, name);
  }
}

TEST_CASE("a name in a query is not read past") {
  GuardedBuffer buffer;
  for (std::size_t size = 1; size < 70; ++size) {
    const std::string name(size, 'N');
    const Store store =
        must(parse(replaced("op { name: '@' attr { name: '@' type: 'type' } }", "@", name)));
    const std::string_view held = buffer.hold(name);
    CHECK(store.allowed_dtypes(held, held, 1).is_any());
  }
}

TEST_CASE("input past the size limit is refused without being read") {
  const std::size_t size = kMaxInputBytes + 1;
  void* const memory =
      ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  const std::string_view huge(static_cast<const char*>(memory), size);
  for (const Error& error :
       {must_fail(parse(huge)), must_fail(OpList::parse(huge)),
        must_fail(pbtxt::Document::parse(huge)), must_fail(Model::parse(huge))}) {
    CHECK(error.code == ErrorCode::kLimit);
    CHECK(contains(error.message, "limit"));
  }
  ::munmap(memory, size);
}
#endif

// An op whose messages are `depth` deep.
std::string nested(std::size_t depth, const std::string& field) {
  return "op { input_arg { experimental_full_type {" + repeated(field + " {", depth - 3) +
         repeated("}", depth);
}

TEST_CASE("nesting is read up to the limit and refused past it") {
  for (const std::string field : {"args", "brand_new"}) {
    CHECK(contains(formatted(nested(kMaxNesting, field)),
                   std::string(2 * kMaxNesting - 2, ' ') + field));
    CHECK(must_fail(parse(nested(kMaxNesting + 1, field))).code == ErrorCode::kLimit);
  }
  CHECK(must_fail(pbtxt::Document::parse(repeated("a<", 1'000'000))).code == ErrorCode::kLimit);

  const Store deepest = must(parse(encode(detail::schema::kOpList, nested(kMaxNesting, "args"))));
  CHECK(static_cast<bool>(parse(must(to_snapshot(deepest)))));
  std::string type;
  for (std::size_t depth = 3; depth <= kMaxNesting; ++depth) type = bytes_field(2, type);
  CHECK(must_fail(parse(bytes_field(1, bytes_field(2, bytes_field(17, type))))).code ==
        ErrorCode::kLimit);
  CHECK(contains(
      must_fail(parse(bytes_field(1, bytes_field(1, "A") + repeated("\x0B", 5000)))).message,
      "limit"));
}

TEST_CASE("wide ops, long chains and many ops keep everything") {
  constexpr std::size_t kCount = 20'000;
  std::string attrs;
  std::string others;
  for (std::size_t i = 0; i < kCount; ++i) {
    const std::string name = "a_long_prefix_that_all_of_these_names_share_" + std::to_string(i);
    attrs += "attr { name: '" + name + "' type: 'type' }";
    others += "op { name: '" + name +
              "' } op { name: 'B' deprecation { version: " + std::to_string(i) + " } }";
  }
  const Store store = must(parse(op_with(attrs) + others));
  CHECK(store.histories().size() == kCount + 2);
  CHECK(store.history("A").at(1).attrs().size() == kCount);
  CHECK(store.history("B").at(kCount).deprecation().version() == kCount - 1);
  CHECK(must(validate(store.history("A").at(1))).empty());
}

// A block starts with about four fifths as many bytes as its text, so one of these ends where it
// does.
TEST_CASE("a string with an escape may end anywhere near the end of the block") {
  for (std::size_t size = 3350; size < 3550; ++size) {
    const std::string letters(size, 'a');
    const Store store = must(parse("op {\n  name: \"A\"\n  summary: \"\\n" + letters + "\"\n}\n" +
                                   std::string(3950 - size, ' ')));
    CHECK(store.history("A").at(1).summary() == '\n' + letters);
  }
}

}  // namespace
}  // namespace ophist::test
