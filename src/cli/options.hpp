// The one table of commands and options. Parsing, --help, the man page and completion come from it.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace ophist::cli {

enum class Option {
  kDb,
  kWith,
  kLike,
  kAt,
  kFrom,
  kTo,
  kName,
  kDType,
  kAttr,
  kDeprecated,
  kStateful,
  kTestOps,
  kDevice,
  kSignature,
  kServing,
  kOps,
  kDropAttr,
  kDropUnused,
  kAllowUnknown,
  kOpsFile,
  kDryRun,
  kOutput,
  kInPlace,
  kCheck,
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
inline constexpr std::array<OptionInfo, 27> kOptions = {{
    {"--db", "PATH", "ops to use, not the built-in catalog; LABEL=PATH for a release", true},
    {"--with", "[LABEL=]PATH", "one more release: an op list, a checkout or a dump", true},
    {"--like", "LABEL=RELEASE", "that --db release treats graphs as this built-in one does", true},
    {"--at", "V", "a version: 3, a release such as 2.15, a LABEL, or latest"},
    {"--from", "V", "the older version"},
    {"--to", "V", "the newer version"},
    {"--name", "GLOB", "only the ops whose name matches this pattern"},
    {"--dtype", "D", "an attr allows this dtype, or an input or output has it"},
    {"--attr", "A", "the op has this attr"},
    {"--deprecated", "", "the op is deprecated"},
    {"--stateful", "", "the op is stateful"},
    {"--test-ops", "", "also the ops that TensorFlow registers only for its own tests"},
    {"--device", "D", "cpu or gpu: where there must be a kernel"},
    {"--signature", "NAME", "only this signature has to run", true},
    {"--serving", "", "only TensorFlow Serving's loader has to run it"},
    {"--ops", "FILE", "definitions of custom ops", true},
    {"--drop-attr", "OP.ATTR", "drop this attr where the release lacks it, whatever its value",
     true},
    {"--drop-unused", "", "drop functions that no signature needs, if they are the obstacle"},
    {"--allow-unknown", "", "let fields and dtypes pass that this ophist does not know"},
    {"--ops-file", "FILE", "also write all the current ops here, sorted by name"},
    {"--dry-run", "", "list what would change, and write nothing"},
    {"--output", "PATH", "where to write", false, "-o"},
    {"--in-place", "", "replace the file, and do not print it", false, "-i"},
    {"--check", "", "name the files that would change, and change none"},
    {"--force", "", "replace what is at the output"},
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
  OptionSet repeated = {};  ///< Those that may be given more than once, though only here.

  [[nodiscard]] constexpr bool takes(Option option) const {
    return option == Option::kHelp || required.has(option) || optional.has(option);
  }
};

using O = Option;

// clang-format off
inline constexpr std::array<CommandInfo, 21> kCommands = {{
    {"dtypes", "OP [NAME]", 1, 2, "which dtypes an op allowed, for one attr, input or output, or all",
     {}, {O::kDb, O::kWith, O::kAt, O::kJson}, "Atan T --at 2.11"},
    {"show", "OP", 1, 1, "the signature, attrs, flags and deprecation of an op",
     {}, {O::kDb, O::kWith, O::kAt, O::kJson}, "Conv2D --at 2.4"},
    {"log", "OP", 1, 1, "what changed at each version, with a grid of dtypes",
     {}, {O::kDb, O::kWith, O::kJson}, "MatMul"},
    {"since", "OP [NAME [VALUE]]", 1, 3, "where an op, attr, arg, dtype or string is present",
     {}, {O::kDb, O::kWith, O::kDevice, O::kJson}, "Erf T bfloat16 --device cpu"},
    {"diff", "[OP]", 0, 1, "what changed in one op, or between two releases",
     {O::kFrom, O::kTo}, {O::kDb, O::kWith, O::kJson}, "--from 2.11 --to 2.12"},
    {"find", "", 0, 0, "the ops that match every filter",
     {}, {O::kDb, O::kWith, O::kAt, O::kName, O::kDType, O::kAttr, O::kDeprecated, O::kStateful,
          O::kTestOps, O::kDevice, O::kJson},
     "--name 'Conv*' --dtype bfloat16"},
    {"export", "[OP]", 0, 1, "definitions as canonical text: whole chains, or one version",
     {}, {O::kDb, O::kWith, O::kAt, O::kName}, "Abs --at 2.15"},
    {"fmt", "FILE", 1, 1, "a list of ops as canonical text, in its own order",
     {}, {}, "ops.pbtxt"},
    {"validate", "FILE...", 1, kAnyNumber, "whether each definition is valid",
     {}, {O::kAllowUnknown, O::kJson}, "ops.pbtxt"},
    {"compat", "FILE...", 1, kAnyNumber, "whether the current ops are compatible with their history",
     {O::kDb}, {O::kName, O::kAllowUnknown, O::kJson}, "my_ops.cc --db history"},
    {"update", "FILE...", 1, kAnyNumber, "as compat, then record what is new in the history",
     {O::kDb}, {O::kName, O::kAllowUnknown, O::kOpsFile, O::kForce, O::kDryRun, O::kJson},
     "my_ops.cc --db history --dry-run"},
    {"pack", "", 0, 0, "write the database as a snapshot, which opens without parsing",
     {O::kOutput}, {O::kDb, O::kWith, O::kLike, O::kForce, O::kJson}, "--db history -o history.ophist"},
    {"releases", "", 0, 0, "the releases that the database knows",
     {}, {O::kDb, O::kWith, O::kLike, O::kJson}, "--json"},
    {"check", "MODEL...", 1, kAnyNumber, "which releases run a model, and why not the others",
     {}, {O::kDb, O::kWith, O::kLike, O::kAt, O::kDevice, O::kSignature, O::kServing, O::kOps,
          O::kJson},
     "saved_model --at 2.4 --at 2.8", {O::kAt}},
    {"fix", "MODEL", 1, 1, "a copy of a model that an older release runs, with the same results",
     {O::kAt, O::kOutput}, {O::kDb, O::kWith, O::kLike, O::kDevice, O::kOps, O::kDropAttr,
                            O::kDropUnused, O::kForce, O::kJson},
     "saved_model --at 2.4 -o for_2_4"},
    {"inspect", "MODEL", 1, 1, "a model's producer, its signatures, and the ops and dtypes it uses",
     {}, {O::kJson}, "saved_model"},
    {"explain", "[FILE]", 0, 1, "what the TensorFlow errors in a log mean, and what to do",
     {}, {O::kDb, O::kWith, O::kJson}, "server.log"},
    {"text check", "FILE...", 1, kAnyNumber, "whether each file is valid text format, in any schema",
     {}, {O::kJson}, "configs"},
    {"text format", "FILE...", 1, kAnyNumber, "lay files out evenly, and keep their comments",
     {}, {O::kInPlace, O::kCheck, O::kJson}, "config.pbtxt -i"},
    {"text get", "FILE PATH", 2, 2, "each value at a path such as layer[2].size",
     {}, {O::kJson}, "config.pbtxt input.name"},
    {"text set", "FILE PATH VALUE", 3, 3, "replace or add one value, and keep every other byte",
     {}, {O::kInPlace, O::kJson}, "config.pbtxt max_batch_size 16 -i"},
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
