// A struct with every kind of member. everything.proto is the same message for libprotobuf.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "ophist/pbtxt/structs.hpp"

namespace ophist::test {

enum class Colour : std::int8_t { kNone = 0, kRed = 1, kDarkRed = 7, kUnder = -3 };

struct Leaf {
  std::int32_t id = 0;
  std::optional<std::string> note;
};

struct Everything {
  std::optional<bool> flag;
  std::optional<std::int32_t> i32;
  std::optional<std::int64_t> i64;
  std::optional<std::uint32_t> u32;
  std::optional<std::uint64_t> u64;
  std::optional<float> f;
  std::optional<double> d;
  std::optional<std::string> text;
  std::optional<std::string> blob;
  std::optional<Colour> colour;
  std::optional<Leaf> leaf;
  std::unique_ptr<Everything> inner;
  std::vector<bool> flags;
  std::vector<std::int64_t> numbers;
  std::vector<float> floats;
  std::vector<std::string> texts;
  std::vector<Colour> colours;
  std::vector<Everything> children;
  std::map<std::string, Leaf> leaves;
  std::unordered_map<std::int32_t, std::string> blobs;
  std::variant<std::monostate, std::int32_t, std::string, std::string, Leaf,
               std::unique_ptr<Everything>>
      choice;
  std::optional<std::int32_t> long_name;
  std::optional<std::int32_t> longer_name;
  std::optional<std::int32_t> extension;
};

}  // namespace ophist::test

template <>
struct ophist::pbtxt::Mapping<ophist::test::Colour> {
  using Colour = test::Colour;
  static constexpr Named<Colour> values[]{{"NONE", Colour::kNone},
                                          {"RED", Colour::kRed},
                                          {"RED_BUT_A_GOOD_DEAL_DARKER", Colour::kDarkRed},
                                          {"UNDER", Colour::kUnder},
                                          {"SCARLET", Colour::kRed}};
};

template <>
struct ophist::pbtxt::Mapping<ophist::test::Leaf> {
  static constexpr std::tuple fields{field("id", &test::Leaf::id).required(),
                                     field("note", &test::Leaf::note)};
};

template <>
struct ophist::pbtxt::Mapping<ophist::test::Everything> {
  using T = test::Everything;
  static constexpr std::tuple fields{
      field("flag", &T::flag),
      field("i32", &T::i32),
      field("i64", &T::i64),
      field("u32", &T::u32),
      field("u64", &T::u64),
      field("f", &T::f),
      field("d", &T::d),
      field("text", &T::text),
      field(bytes("blob"), &T::blob),
      field("colour", &T::colour),
      field("leaf", &T::leaf),
      field("inner", &T::inner),
      field("flags", &T::flags),
      field("numbers", &T::numbers),
      field("floats", &T::floats),
      field("texts", &T::texts),
      field("colours", &T::colours),
      field("children", &T::children),
      field("leaves", &T::leaves),
      field(bytes("blobs"), &T::blobs),
      oneof(&T::choice, "one_number", "one_text", bytes("one_blob"), "one_leaf", "one_inner"),
      field("a_name_of_more_than_sixteen", &T::long_name),
      field("a_name_of_more_than_sixteen_or_thirty_two", &T::longer_name),
      field("[structs.extension]", &T::extension),
  };
};
