// Fills a program's structs from text, by the tables of struct_tables.hpp.
#pragma once

#include <string>
#include <string_view>

#include "ophist/pbtxt/struct_tables.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail::structs {

class StructReader {
 public:
  StructReader(std::string_view text, bool skips_unknown_fields)
      : scanner_(text), skips_unknown_fields_(skips_unknown_fields) {}

  /// Reads the message that is next. The first one is the whole text, which has no brackets.
  void read(const StructTable& table, void* object, bool* given);

  [[nodiscard]] const Scanner& scanner() const { return scanner_; }
  [[nodiscard]] Status status(std::string_view file) const;

 private:
  struct OpenMessage {
    const StructTable& table;
    void* object;
    bool* given;              // For each member, whether a field has set it.
    const FieldEntry* field;  // Whose value it is. Null for the whole text.
    const char* start;
  };

  // ---- struct_reader.cpp

  void store_message(const FieldEntry& field, void* object);
  void store_string(const FieldEntry& field, void* object);
  bool store_short_enum(const FieldEntry& field, void* object);
  void store_scalar(const FieldEntry& field, void* object);
  void read_values(const FieldEntry& field, void* object, bool colon);
  void read_usual_field(const FieldEntry& field, void* object);
  bool admit(const OpenMessage& message, const FieldEntry& field);
  void read_any_field(const OpenMessage& message);

  // ---- struct_errors.cpp

  /// Fails if a message that has been read lacks a required field or fails its mapping's check.
  void check(const OpenMessage& message);
  OPHIST_COLD void fail_unknown(const OpenMessage& message, std::string_view name);
  OPHIST_COLD void fail_given_twice(const StructTable& table, const FieldEntry& field);
  /// Fails at the value at `start`, which is not one that `field` can hold.
  OPHIST_COLD void fail_value(const FieldEntry& field, const char* start);
  OPHIST_COLD void fail_not_utf8(const char* start);

  Scanner scanner_;
  bool skips_unknown_fields_;
  const FieldEntry* message_field_ = nullptr;  // Whose value the next message is. Null at the top.
  std::string hint_;                           // For a failure that the scanner worded.
  Remedy remedy_ = Remedy::kNone;
};

}  // namespace ophist::detail::structs
