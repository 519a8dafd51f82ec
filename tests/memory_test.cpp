// What is allocated, and what happens when it cannot be. It replaces the allocator, so it is a
// program of its own.
#include <cstdlib>
#include <new>

#include "ophist/catalog.hpp"
#include "structs/everything.hpp"
#include "support/support.hpp"

namespace {

std::size_t allocations = 0;
std::size_t first_to_fail = 0;  // From this one on they fail, unless it is 0.

bool may_allocate() { return ++allocations < first_to_fail || first_to_fail == 0; }

}  // namespace

// The linker's --wrap sends the library's calls of realloc here.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming)
extern "C" void* __real_realloc(void* memory, std::size_t size);
extern "C" void* __wrap_realloc(void* memory, std::size_t size) {
  return may_allocate() ? __real_realloc(memory, size) : nullptr;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming)

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return may_allocate() ? std::malloc(size) : nullptr;
}

void* operator new(std::size_t size) {
  if (void* const memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void* operator new[](std::size_t size) { return operator new(size); }
__attribute__((noinline)) void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace ophist::test {
namespace {

// Runs `call` with memory running out at each of its allocations in turn, until it succeeds.
template <class Call>
void check_runs_out(const Call& call) {
  for (std::size_t failing = 1;; ++failing) {
    allocations = 0;
    first_to_fail = failing;
    const auto result = call();
    first_to_fail = 0;
    if (result) {
      CHECK(failing > 1);
      return;
    }
    REQUIRE(result.error().code == ErrorCode::kOutOfMemory);
  }
}

TEST_CASE("opening the catalog and querying it allocate nothing") {
  allocations = 0;
  const Store store = catalog();
  const Op op = store.history("Conv2D").in(store.releases()[3]);
  const bool answered = op.allowed_dtypes("input").allows(DType::kHalf) == Answer::kYes &&
                        store.allowed_dtypes("Abs", "T", 1).listed().size() > 1 &&
                        !store.history("Nothing");
  const std::size_t count = allocations;
  CHECK(answered);
  CHECK(count == 0);
}

TEST_CASE("running out of memory while reading is an error") {
  const std::string directory = fixture("history");
  check_runs_out([&] { return load(directory); });
  for (const char* name : {"every_field.pbtxt", "every_field.pb", "version1.ophist"}) {
    const std::string bytes = read_file(fixture(name));
    check_runs_out([&] { return parse(bytes); });
  }
  const std::string text = op_with("brand_new { [a.b]: '" + repeated("\\n", 3000) + "' }");
  check_runs_out([&] { return OpList::parse(text); });
  check_runs_out([&] { return pbtxt::Document::parse(text); });
  check_runs_out([&] {
    pbtxt::Writer writer;
    writer.write_string("s", text);
    return writer.finish();
  });
}

TEST_CASE("running out of memory while reading or writing a struct is an error") {
  const std::string config =
      "texts: 'a string that is too long for its object' "
      "leaves { value { id: 1 } key: 'k' } inner { one_inner {} }";
  check_runs_out([&] { return pbtxt::parse<Everything>(config); });
  const auto all = must(pbtxt::parse<Everything>(config));
  check_runs_out([&] { return pbtxt::to_text(all); });
}

TEST_CASE("running out of memory while editing text is an error") {
  const std::string path = fixture("server.pbtxt");
  const auto document = must(pbtxt::Document::load(path));
  const pbtxt::Literal value = pbtxt::Literal::message("a: 'a string that is not short'");
  check_runs_out([&] { return pbtxt::Document::load(path); });
  check_runs_out([&] { return pbtxt::Reader::load(path); });
  check_runs_out([&] { return pbtxt::format_file(path); });
  check_runs_out([&] { return document.get<int>("listener[port=8443].port"); });
  check_runs_out([&]() -> Result<std::string> {
    pbtxt::Editor editor(document);
    static_cast<void>(editor.set("listener[0].tls", value));
    static_cast<void>(editor.remove(document["allowed_methods"][1]));
    return editor.text();
  });
}

TEST_CASE("running out of memory in a query or a rule is an error") {
  const Store store = must(load(fixture("history")));
  std::vector<OpList> lists;
  lists.push_back(must(OpList::load(fixture("every_field.pbtxt"))));
  const Filter filter;
  check_runs_out([&] { return to_text(store); });
  check_runs_out([&] { return to_snapshot(store); });
  check_runs_out([&] { return change_log(store.history("Inv")); });
  check_runs_out([&] { return since(store.history("Inv"), "T", "half"); });
  check_runs_out([&] { return find_ops(store, filter); });
  check_runs_out([&] { return validate(lists[0]); });
  check_runs_out([&] { return check_compat(lists, store); });
}

TEST_CASE("running out of memory while writing is an error, and leaves no partial file") {
  const TempDir dir;
  const Store releases = catalog();
  const std::string graph = fixture("graph.pbtxt");
  const FixRequest fix{releases.releases()[1], dir.path("fixed")};
  const UpdateRequest update{{dir.write("ops", op_with(""))}, dir.path("history")};
  const Model model = must(Model::load(graph));
  check_runs_out([&] { return Model::load(graph); });
  check_runs_out([&] { return fix_model(model, releases, fix); });
  check_runs_out([&] { return update_history(update); });
  CHECK(dir.files() == Strings{"fixed", "history/A.pbtxt", "ops"});
}

}  // namespace
}  // namespace ophist::test
