// The one table of commands and options. Parsing, --help, the man page and completion come from it.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace ophist::cli {

enum class Option {
  kDb,
  kLike,
  kAt,
  kFrom,
  kTo,
  kName,
  kDType,
  kAttr,
  kDeprecated,
  kStateful,
  kOps,
  kOpsFile,
  kDryRun,
  kOutput,
  kForce,
  kJson,
  kHelp,
};

struct OptionInfo {
  std::string_view name;
  std::string_view value;  ///< What it takes. Empty for a flag.
  std::string_view help;
  bool repeats = false;
  std::string_view letter = {};
};

/// In the order of Option.
inline constexpr std::array<OptionInfo, 17> kOptions = {{
    {"--db", "PATH", "ops to use, not the built-in catalog; LABEL=PATH for a release", true},
    {"--like", "LABEL=RELEASE", "that --db release treats graphs as this built-in one does", true},
    {"--at", "V", "a version: 3, a release such as 2.15, a LABEL, or latest"},
    {"--from", "V", "the older version"},
    {"--to", "V", "the newer version"},
    {"--name", "GLOB", "the name matches this pattern"},
    {"--dtype", "D", "an attr allows this dtype, or an input or output has it"},
    {"--attr", "A", "the op has this attr"},
    {"--deprecated", "", "the op is deprecated"},
    {"--stateful", "", "the op is stateful"},
    {"--ops", "FILE", "definitions of custom ops", true},
    {"--ops-file", "FILE", "also write all the current ops here, sorted by name"},
    {"--dry-run", "", "list what would change, and write nothing"},
    {"--output", "PATH", "where to write", false, "-o"},
    {"--force", "", "replace the output if it exists"},
    {"--json", "", "print one JSON object"},
    {"--help", "", "print this help", false, "-h"},
}};

constexpr const OptionInfo& info(Option option) {
  return kOptions[static_cast<std::size_t>(option)];
}

class OptionSet {
 public:
  constexpr OptionSet(std::initializer_list<Option> options) {
    for (const Option option : options) bits_ |= 1U << static_cast<unsigned>(option);
  }
  [[nodiscard]] constexpr bool has(Option option) const {
    return (bits_ >> static_cast<unsigned>(option) & 1U) != 0;
  }

 private:
  unsigned bits_ = 0;
};

inline constexpr std::size_t kAnyNumber = ~std::size_t{0};

struct CommandInfo {
  std::string_view name;
  std::string_view operands;
  std::size_t least_operands;
  std::size_t most_operands;
  std::string_view summary;
  OptionSet required;
  OptionSet optional;
  std::string_view example;

  [[nodiscard]] constexpr bool takes(Option option) const {
    return option == Option::kHelp || required.has(option) || optional.has(option);
  }
};

using O = Option;

// clang-format off
inline constexpr std::array<CommandInfo, 15> kCommands = {{
    {"dtypes", "OP [NAME]", 1, 2, "which dtypes an op allowed, for one attr, input or output, or all",
     {}, {O::kDb, O::kAt, O::kJson}, "Atan T --at 2.11"},
    {"show", "OP", 1, 1, "the signature, attrs, flags and deprecation of an op",
     {}, {O::kDb, O::kAt, O::kJson}, "Conv2D --at 2.4"},
    {"log", "OP", 1, 1, "what changed at each version, with a grid of dtypes",
     {}, {O::kDb, O::kJson}, "MatMul"},
    {"since", "OP [NAME [VALUE]]", 1, 3, "where an op, attr, arg, dtype or string is present",
     {}, {O::kDb, O::kJson}, "Atan T int32"},
    {"diff", "[OP]", 0, 1, "what changed in one op, or between two releases",
     {O::kFrom, O::kTo}, {O::kDb, O::kJson}, "--from 2.11 --to 2.12"},
    {"find", "", 0, 0, "the ops that match every filter",
     {}, {O::kDb, O::kAt, O::kName, O::kDType, O::kAttr, O::kDeprecated, O::kStateful, O::kJson},
     "--name 'Conv*' --dtype bfloat16"},
    {"export", "[OP]", 0, 1, "definitions as canonical text: whole chains, or one version",
     {}, {O::kDb, O::kAt}, "Abs --at 2.15"},
    {"fmt", "FILE", 1, 1, "a list of ops as canonical text, in its own order",
     {}, {}, "ops.pbtxt"},
    {"validate", "FILE...", 1, kAnyNumber, "whether each definition is valid",
     {}, {O::kJson}, "ops.pbtxt"},
    {"compat", "FILE...", 1, kAnyNumber, "whether the current ops are compatible with their history",
     {O::kDb}, {O::kJson}, "ops.pbtxt --db history"},
    {"update", "FILE...", 1, kAnyNumber, "as compat, then record what is new in the history",
     {O::kDb}, {O::kOpsFile, O::kDryRun, O::kJson}, "ops.pbtxt --db history --dry-run"},
    {"pack", "", 0, 0, "write the database as a snapshot, which opens without parsing",
     {O::kOutput}, {O::kDb, O::kLike, O::kJson}, "--db history -o history.ophist"},
    {"releases", "", 0, 0, "the releases that the database knows",
     {}, {O::kDb, O::kLike, O::kJson}, "--json"},
    {"check", "MODEL", 1, 1, "which releases accept a model, and why not the others",
     {}, {O::kDb, O::kLike, O::kAt, O::kOps, O::kJson}, "saved_model --ops my_ops.pbtxt"},
    {"fix", "MODEL", 1, 1, "copy a model without the default-valued attrs that a release lacks",
     {O::kAt, O::kOutput}, {O::kDb, O::kLike, O::kOps, O::kForce, O::kJson},
     "graph.pb --at 2.4 -o graph_2_4.pb"},
}};
// clang-format on

inline constexpr std::string_view kPurpose = "TensorFlow's op history, without TensorFlow";

inline constexpr std::string_view kNotes =
    "With no --db, answers come from the built-in catalog of TensorFlow releases.\n"
    "A --db is a text or binary OpList, a directory of *.pbtxt, a TensorFlow\n"
    "checkout, a snapshot, or - for standard input.\n"
    "\n"
    "Exit status: 0 if answered or all is well; 1 if a check found problems, or there\n"
    "is no such op, name or version; 2 for bad usage or unreadable input.\n";

}  // namespace ophist::cli
