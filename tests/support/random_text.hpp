// Seeded inputs for property tests.
#pragma once

#include <random>
#include <string>

namespace ophist::test {

/// An OpList that uses any field of the schema, with awkward values. As in a history, most
/// definitions are a small change to the one before, so that the decoder's shortcuts are taken.
std::string random_op_list(std::mt19937& random, std::size_t definitions);

/// The same message with other space, comments, brackets, separators, quotes and lists.
std::string respelled(std::mt19937& random, const std::string& text);

}  // namespace ophist::test
