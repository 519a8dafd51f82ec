// Seeded text for the message in everything.hpp.
#pragma once

#include <random>
#include <string>

namespace ophist::test {

/// Fields in any order and spelling. About half of the texts break a rule of the schema somewhere.
std::string random_everything(std::mt19937& random);

}  // namespace ophist::test
