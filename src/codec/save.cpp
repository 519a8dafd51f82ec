// Apart from snapshot.cpp, so that a program that only reads links no code for writing files.
#include "base/errors.hpp"
#include "base/replace_file.hpp"
#include "ophist/snapshot.hpp"

namespace ophist {

Status save_snapshot(const Store& store, std::string_view path) {
  return detail::guarded([&]() -> Status {
    const auto bytes = to_snapshot(store);
    if (!bytes) return bytes.error();
    return detail::replace_file(std::string(path), {*bytes});
  });
}

}  // namespace ophist
