// The commands for text format in any schema.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "ophist/pbtxt.hpp"

namespace ophist::cli {
namespace {

// The errors of a command that goes on to its next file after one.
class FileErrors {
 public:
  void add(const Error& error, Exit its_status, Output& out) {
    out.diagnostic(error.to_string());
    status = std::max(status, its_status);
    json.push(Json::object()
                  .add("file", error.location.file)
                  .add("line", error.location.line)
                  .add("column", error.location.column)
                  .add("message", error.message));
  }

  Exit status = Exit::kSuccess;
  Json json = Json::array(std::vector<int>());
};

// A string is decoded. Anything else is as it is written, so that no number is rounded.
Json json_value(pbtxt::Fields field) {
  if (const auto bytes = field.value().as_bytes()) return *bytes;
  return field.on_one_line();
}

// Whether a string gave way to a bare word or number, which no field of any schema takes for one.
bool loses_quotes(pbtxt::Fields old, const std::string& value) {
  if (!old.value().as_bytes()) return false;
  const std::size_t start = value.find_first_not_of(" \t\r\n");
  return value.find_first_of("\"'<[{", start) != start;
}

}  // namespace

Outcome run_text_check(const Arguments& arguments, Output& out) {
  const auto files = pbtxt::find_text_files(arguments.operands());
  if (!files) return files.error();
  FileErrors errors;
  for (const std::string& file : *files) {
    const Status valid = pbtxt::check_file(file);
    if (valid) continue;
    const bool is_invalid = valid.error().code == ErrorCode::kMalformed;
    errors.add(valid.error(), is_invalid ? Exit::kNegative : Exit::kTrouble, out);
  }
  if (arguments.has(Option::kJson)) {
    out.json(Json::object().add("files", Json::array(*files)).add("errors", errors.json));
  } else if (errors.status == Exit::kSuccess) {
    out.line(counted(files->size(), "file") + " checked: valid");
  }
  return errors.status;
}

Outcome run_text_format(const Arguments& arguments, Output& out) {
  const bool in_place = arguments.has(Option::kInPlace);
  const bool checks = arguments.has(Option::kCheck);
  const bool prints = !in_place && !checks;
  if (in_place && checks) return arguments.misuse("--check and -i do not go together");
  const auto files = pbtxt::find_text_files(arguments.operands());
  if (!files) return files.error();
  if (prints && files->size() > 1) return arguments.misuse("several files need -i or --check");

  FileErrors errors;
  std::vector<std::string> changed;
  std::string text;
  for (const std::string& file : *files) {
    auto formatted = pbtxt::format_file(file, static_cast<pbtxt::InPlace>(in_place));
    if (!formatted) {
      errors.add(formatted.error(), Exit::kTrouble, out);
      continue;
    }
    if (formatted->differs) changed.push_back(file);
    text = std::move(formatted->text);
  }

  if (arguments.has(Option::kJson)) {
    Json json = Json::object().add("changed", Json::array(changed)).add("errors", errors.json);
    out.json(prints ? json.add("text", text) : json);
  } else if (prints) {
    out.file_text(std::move(text));
  } else {
    for (const std::string& file : changed) out.line(file);
  }
  return std::max(errors.status, checks && !changed.empty() ? Exit::kNegative : Exit::kSuccess);
}

Outcome run_text_get(const Arguments& arguments, Output& out) {
  const auto document = pbtxt::Document::load(arguments.operands()[0]);
  if (!document) return document.error();
  const auto fields = document->find(arguments.operands()[1]);
  if (!fields) return fields.error();
  const auto written = [](pbtxt::Fields field) { return field.on_one_line(); };
  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("values", Json::array(*fields, json_value))
                 .add("written", Json::array(*fields, written)));
  } else {
    for (const pbtxt::Fields field : *fields) out.line(written(field));
  }
  return Exit::kSuccess;
}

Outcome run_text_set(const Arguments& arguments, Output& out) {
  const std::string& path = arguments.operands()[1];
  const auto document = pbtxt::Document::load(arguments.operands()[0]);
  if (!document) return document.error();
  pbtxt::Editor editor(*document);
  const Status set = editor.set(path, pbtxt::Literal::text(arguments.operands()[2]));
  if (!set) return set.error();
  Result<std::string> text = editor.text();
  if (!text) return text.error();
  const bool in_place = arguments.has(Option::kInPlace);
  if (in_place) {
    if (const Status saved = editor.save(); !saved) return saved.error();
  }

  // With no schema, a misspelt name cannot be told from a new one.
  const auto found = document->find(path);
  if (!found && !found.error().hint.empty()) {
    out.diagnostic(printable("note: added '" + path + "'; " + found.error().hint) + '\n');
  }
  if (found && loses_quotes(found->front(), arguments.operands()[2])) {
    out.diagnostic(printable("warning: '" + path + "' was a string, and its new value is not") +
                   "\n  hint: a string needs quotes that get past the shell, as in '\"text\"'\n");
  }
  if (arguments.has(Option::kJson)) {
    Json json = Json::object().add("added", !found).add("changed", *text != document->text());
    out.json(in_place ? json : json.add("text", *text));
  } else if (!in_place) {
    out.file_text(*std::move(text));
  }
  return Exit::kSuccess;
}

}  // namespace ophist::cli
