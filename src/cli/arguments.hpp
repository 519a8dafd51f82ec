// A command line, checked against the table in options.hpp.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "ophist/result.hpp"

namespace ophist::cli {

class Arguments {
 public:
  /// `words` starts with the command's name.
  static Result<Arguments> parse(const std::vector<std::string>& words);

  [[nodiscard]] const CommandInfo& command() const { return *command_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  [[nodiscard]] std::optional<std::string> operand(std::size_t index) const;

  [[nodiscard]] const std::vector<std::string>& values(Option option) const {
    return values_[static_cast<std::size_t>(option)];
  }
  [[nodiscard]] bool has(Option option) const { return !values(option).empty(); }
  [[nodiscard]] std::optional<std::string> value(Option option) const;
  [[nodiscard]] std::string version() const { return value(Option::kAt).value_or("latest"); }

  /// An error that points to the command's usage.
  [[nodiscard]] Error misuse(std::string message) const;

 private:
  Status read_option(const std::vector<std::string>& words, std::size_t& index);
  [[nodiscard]] Status check_complete() const;

  const CommandInfo* command_ = nullptr;
  std::vector<std::string> operands_;
  std::array<std::vector<std::string>, kOptions.size()> values_;
};

}  // namespace ophist::cli
