// Fills a program's structs from text, by the tables that struct_reading.hpp makes for them.
#pragma once

#include <string>
#include <string_view>

#include "ophist/pbtxt/struct_reading.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail::structs {

class StructReader {
 public:
  StructReader(std::string_view text, bool skips_unknown_fields)
      : scanner_(text), skips_unknown_fields_(skips_unknown_fields) {}

  /// Reads the message that is next. The first one is the whole text, which has no brackets.
  void message(const StructTable& table, void* object, bool* given);

  [[nodiscard]] Status status(std::string_view file) const;

 private:
  // ---- struct_reader.cpp

  const FieldEntry* find_field(const StructTable& table, const FieldEntry* likeliest);
  [[nodiscard]] bool is_next(const NameKey& name, const char* window) const;
  void read_field(const FieldEntry& field, std::size_t name_size, void* object);
  void read_list(const FieldEntry& field, void* object);
  void read_value(const FieldEntry& field, void* object);
  bool read_string(const FieldEntry& field, ReadValue& value);
  bool read_enum(const FieldEntry& field, ReadValue& value);
  bool read_number(const FieldEntry& field, ReadValue& value);

  // ---- struct_errors.cpp

  /// For a name that find_field() cannot match: an extension's, or an unknown one.
  OPHIST_COLD const FieldEntry* find_unusual_field(const StructTable& table,
                                                   const FieldEntry* outer, std::size_t& name_size);
  /// Fails at `start` if a whole message lacks a required field or fails its check.
  OPHIST_NOINLINE void check_message(const StructTable& table, const void* object,
                                     const bool* given, const FieldEntry* outer, const char* start);
  OPHIST_COLD void fail_given_twice(const StructTable& table, const FieldEntry& field);
  /// Fails at the value at `start`, which is not one that `field` can hold.
  OPHIST_COLD void fail_value(const FieldEntry& field, const char* start);

  Scanner scanner_;
  bool skips_unknown_fields_;
  const FieldEntry* message_field_ = nullptr;  // Whose value the next message is. Null at the top.
  std::string hint_;                           // For a failure that the scanner worded.
  Remedy remedy_ = Remedy::kNone;
};

}  // namespace ophist::detail::structs
