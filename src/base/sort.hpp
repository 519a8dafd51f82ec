// Sorting by name. It is compiled once: each use of std::sort would add kilobytes to a program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ophist::detail {

using TextOf = std::string_view (*)(const void* context, std::uint32_t item);

void sort_by_text(std::uint32_t* items, std::size_t size, TextOf text_of, const void* context);

/// Sorts `items` by the bytes of `text_of(item)`. Those with equal text keep their order.
template <class Function>
void sort_by_text(std::uint32_t* items, std::size_t size, const Function& text_of) {
  const TextOf call = [](const void* function, std::uint32_t item) -> std::string_view {
    return (*static_cast<const Function*>(function))(item);
  };
  sort_by_text(items, size, call, &text_of);
}

}  // namespace ophist::detail
