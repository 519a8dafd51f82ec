// Declaring ops in code, with the specs that TensorFlow's `REGISTER_OP` takes.
//
//   auto ops = OpBuilder("Blur").input("image: T").attr("T: {half, float}").build();
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/op_list.hpp"
#include "ophist/result.hpp"

namespace ophist {

/// Each call is that of TensorFlow's builder. Nothing is checked until build().
class OpBuilder {
 public:
  explicit OpBuilder(std::string_view name);

  OpBuilder& attr(std::string_view spec);
  OpBuilder& input(std::string_view spec);
  OpBuilder& output(std::string_view spec);
  OpBuilder& set_is_commutative();
  OpBuilder& set_is_aggregate();
  OpBuilder& set_is_stateful();
  OpBuilder& set_allows_uninitialized_input();
  OpBuilder& set_is_distributed_communication();
  OpBuilder& deprecated(std::int32_t version, std::string_view explanation);
  OpBuilder& doc(std::string_view text);

  /// The calls so far as a C++ `REGISTER_OP` statement, one to a line.
  [[nodiscard]] std::string to_source() const;

  /// A list of this one op. Errors and problems point into to_source(). A spec that cannot be read
  /// is an error here; whether the op is valid is for validate().
  [[nodiscard]] Result<OpList> build() const;

 private:
  OpBuilder& call(std::string_view method, const std::string& arguments = {});

  std::string source_;
};

/// OpBuilder::build() for several ops, in their order. Errors call the source `name`.
Result<OpList> build_ops(const std::vector<OpBuilder>& ops, std::string_view name = "<builder>");

}  // namespace ophist
