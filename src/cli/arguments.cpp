#include "cli/arguments.hpp"

#include <algorithm>
#include <utility>

#include "cli/help.hpp"
#include "ophist/console.hpp"

namespace ophist::cli {
namespace {

Error unknown_command(const std::string& name) {
  std::vector<std::string_view> names;
  names.reserve(kCommands.size());
  for (const CommandInfo& command : kCommands) names.push_back(command.name);
  std::string hint = did_you_mean(name, names);
  if (hint.empty() && name.rfind("text", 0) == 0) hint = "'text' takes check, format, get or set";
  if (hint.empty()) hint = "the command comes first; 'ophist --help' lists them";
  return Error(ErrorCode::kBadRequest, "there is no command '" + name + '\'', hint);
}

// "-" alone is standard input, and a negative number is a value.
bool is_option(std::string_view word) {
  if (word == "-inf" || word == "-infinity" || word == "-nan") return false;
  return word.size() > 1 && word[0] == '-' &&
         std::string_view("0123456789.").find(word[1]) == std::string_view::npos;
}

}  // namespace

Result<Arguments> Arguments::parse(const std::vector<std::string>& words) {
  Arguments arguments;
  const std::size_t name_size = words[0] == "text" && words.size() > 1 ? 2 : 1;
  const std::string name = name_size == 1 ? words[0] : words[0] + ' ' + words[1];
  for (const CommandInfo& command : kCommands) {
    if (command.name == name) arguments.command_ = &command;
  }
  if (arguments.command_ == nullptr) return unknown_command(name);

  bool only_operands = false;
  for (std::size_t i = name_size; i < words.size(); ++i) {
    if (only_operands || !is_option(words[i])) {
      arguments.operands_.push_back(words[i]);
    } else if (words[i] == "--") {
      only_operands = true;
    } else if (Status status = arguments.read_option(words, i); !status) {
      return status.error();
    }
  }
  if (arguments.has(Option::kHelp)) return arguments;
  if (Status status = arguments.check_complete(); !status) return status.error();
  return arguments;
}

Status Arguments::read_option(const std::vector<std::string>& words, std::size_t& index) {
  const std::string& word = words[index];
  const std::string name = word.substr(0, word.find('='));
  const auto* const option = std::find_if(
      kOptions.begin(), kOptions.end(),
      [&](const OptionInfo& known) { return known.name == name || known.letter == name; });
  const auto number = static_cast<std::size_t>(option - kOptions.begin());
  if (option == kOptions.end() || !command_->takes(static_cast<Option>(number))) {
    std::vector<std::string_view> names;
    for (const OptionInfo& known : options_of(*command_)) names.push_back(known.name);
    Error error = misuse(std::string(command_->name) + " has no option " + name);
    if (std::string hint = did_you_mean(name, names); !hint.empty()) error.hint = std::move(hint);
    return error;
  }

  const bool is_joined = name.size() < word.size();
  std::string value;
  if (option->value.empty()) {
    if (is_joined) return misuse(name + " takes no value");
  } else {
    if (is_joined) value = word.substr(name.size() + 1);
    if (!is_joined && ++index < words.size()) value = words[index];
    if (value.empty()) return misuse(name + " needs a value");
    if (!option->repeats && !command_->repeated.has(static_cast<Option>(number)) &&
        !values_[number].empty())
      return misuse(name + " is given twice");
  }
  values_[number].push_back(std::move(value));
  return Done{};
}

Status Arguments::check_complete() const {
  const std::string name(command_->name);
  if (operands_.size() < command_->least_operands) {
    return misuse(name + " needs " + std::string(command_->operands));
  }
  if (operands_.size() > command_->most_operands) {
    return misuse("'" + operands_[command_->most_operands] + "' is one argument too many");
  }
  for (std::size_t i = 0; i < kOptions.size(); ++i) {
    if (command_->required.has(static_cast<Option>(i)) && values_[i].empty()) {
      return misuse(name + " needs " + std::string(kOptions[i].name));
    }
  }
  return Done{};
}

std::optional<std::string> Arguments::operand(std::size_t index) const {
  if (index >= operands_.size()) return std::nullopt;
  return operands_[index];
}

std::optional<std::string> Arguments::value(Option option) const {
  if (!has(option)) return std::nullopt;
  return values(option).front();
}

Error Arguments::misuse(std::string message) const {
  return Error(ErrorCode::kBadRequest, std::move(message), "usage: " + usage_line(*command_));
}

}  // namespace ophist::cli
