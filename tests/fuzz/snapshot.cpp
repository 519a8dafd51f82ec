// A snapshot that opens can be queried safely. The size and checksum are made right first, or
// hardly any input would get past them.
#include <cstring>

#include "base/hash.hpp"
#include "exercise.hpp"

namespace ophist::test {

namespace {

void exercise_releases(const Store& store) {
  const auto first = infer_release(store.releases(), "2.3");
  const auto last = infer_release(store.releases(), "latest");
  if (first && last) static_cast<void>(diff(store, *first, *last));
  for (const History history : store.histories()) {
    static_cast<void>(kernel_log(history));
    static_cast<void>(since(history, "T", "half", Device::kCpu));
    if (const auto selection = select_op(history, "2.3")) {
      static_cast<void>(selected_dtypes(*selection));
    }
    for (const Release release : store.releases()) {
      static_cast<void>(Kernels(history, release, Device::kCpu).find({{"T", DType::kHalf}}));
      for (const Attr attr : history.in(release).attrs()) static_cast<void>(summarize(attr));
    }
  }
  if (const auto copy = with_releases(store, {})) {
    const auto bytes = to_snapshot(*copy);
    insist(bytes && parse(*bytes), "a copy of it opens");
  }
}

}  // namespace

void fuzz(std::string_view input) {
  constexpr std::size_t kSizeAt = 12;
  constexpr std::size_t kChecksumAt = 16;
  constexpr std::size_t kBlockAt = 24;
  std::vector<char> bytes(input.begin(), input.end());
  if (input.size() >= kBlockAt) {
    const auto size = static_cast<std::uint32_t>(input.size() - kBlockAt);
    const std::uint64_t checksum = detail::hash_bytes(input.substr(kBlockAt));
    std::memcpy(&bytes[kSizeAt], &size, sizeof size);
    std::memcpy(&bytes[kChecksumAt], &checksum, sizeof checksum);
  }
  const auto store = open_snapshot({bytes.data(), bytes.size()});
  if (!store) return check_error(store.error(), input);
  insist(static_cast<bool>(to_text(*store)), "it prints");
  exercise(*store);
  exercise_releases(*store);
  const auto model =
      Model::parse(R"(node { name: "a" op: "Inv" attr { key: "T" value { type: 1 } } })");
  static_cast<void>(check_model(*model, *store));
}

}  // namespace ophist::test
