// dtypes: which are allowed, and which of those have a kernel.
#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/describe.hpp"
#include "ophist/kernels.hpp"
#include "ophist/print.hpp"

namespace ophist::cli {
namespace {

using Answers = std::vector<SelectedDTypes>;

// The kernels that are shown for one device.
struct ShownKernels {
  ShownKernels(const Subject& subject, Device its_device)
      : device(its_device),
        release(nearest_with_kernels(subject.history, subject.selection, device)),
        kernels(subject.history, release, device),
        is_own(release && release.label() == subject.selection.choice.label) {}

  Device device;
  Release release;
  Kernels kernels;
  bool is_own;  // Else they are those of the nearest release whose kernels are known.
};

Json names_json(const std::vector<DTypeValue>& dtypes) {
  return Json::array(dtypes, [](DTypeValue dtype) { return dtype.name(); });
}

template <class Convert>
Json by_name(const Answers& answers, const Convert& convert) {
  Json json = Json::object();
  for (const SelectedDTypes& answer : answers) json.add(answer.name, convert(answer));
  return json;
}

void add_kernels(const Subject& subject, const Answers& answers, Json& json) {
  Json own = Json::object();
  Json onednn = Json::object();
  Json nearest = Json::object();
  for (const Device device : kDevices) {
    const ShownKernels shown(subject, device);
    const Json registered = by_name(answers, [&](const SelectedDTypes& answer) {
      return dtypes_json(shown.kernels.dtypes(answer.name).registered());
    });
    own.add(to_string(device), shown.is_own ? registered : Json());
    if (shown.is_own && device == Device::kCpu) {
      onednn = by_name(answers, [&](const SelectedDTypes& answer) {
        return dtypes_json(shown.kernels.dtypes(answer.name).only_with_onednn);
      });
    }
    if (shown.is_own || !shown.release) continue;
    nearest.add(to_string(device),
                Json::object().add("release", shown.release.label()).add("kernels", registered));
  }
  json.add("kernels", own).add("only_with_onednn", onednn).add("nearest_kernels", nearest);
}

Json answers_json(const Store& store, const Subject& subject, const Answers& answers) {
  Json json = subject_json(store, subject.history, subject.selection);
  json.add("dtypes", by_name(answers, [](const SelectedDTypes& answer) {
             return answer.is_any ? Json() : names_json(answer.listed);
           }));
  if (subject.selection.choice.is_inferred()) {
    json.add("maybe", by_name(answers, [](const SelectedDTypes& answer) {
               return names_json(answer.maybe);
             }));
  }
  add_kernels(subject, answers, json);
  if (const auto unknown = unknown_fields(subject.selection.op); !unknown.empty()) {
    json.add("unknown_fields", Json::array(unknown));
  }
  return json;
}

std::string place_text(const ShownKernels& shown) {
  return shown.is_own ? "" : " in " + std::string(shown.release.label());
}

void add_kernel_rows(const SelectedDTypes& answer, const ShownKernels& shown, Rows& rows) {
  const KernelDTypes dtypes = shown.kernels.dtypes(answer.name);
  if ((dtypes.registered() | dtypes.without_kernel).empty()) return;
  const DTypeMask missing = answer.mask - dtypes.registered();
  const DTypeMask onednn = dtypes.only_with_onednn & answer.mask;
  const Style style = shown.is_own ? Style::kWarning : Style::kDim;
  const std::string device = device_text(shown.device);
  if (!missing.empty()) {
    rows.push_back({{},
                    "no " + device + " kernel" + place_text(shown) + ": " +
                        (missing == answer.mask ? "any of them" : summarize(missing)),
                    style});
  }
  if (!onednn.empty()) {
    rows.push_back(
        {{},
         device + " kernel only with oneDNN" + place_text(shown) + ": " + summarize(onednn),
         style});
  }
}

void add_dtype_rows(const SelectedDTypes& answer, Rows& rows) {
  if (answer.only_in) {
    rows.push_back({answer.name,
                    "maybe, as only " + std::string(answer.only_in.label()) +
                        " has it: " + summarize(answer.maybe),
                    Style::kWarning});
    return;
  }
  rows.push_back({answer.name, answer.is_any ? summarize(answer.older) : summarize(answer.listed)});
  if (!answer.maybe.empty()) rows.push_back({{}, "maybe: " + summarize(answer.maybe)});
}

// What the rows leave unsaid about one device. `has_rows` tells whether any is about it.
std::string kernel_note(const ShownKernels& shown, const std::string& label, bool has_rows) {
  const std::string device = device_text(shown.device);
  const bool has_none = !has_rows && shown.kernels.any() != HasKernel::kYes;
  const std::string known(shown.release.label());
  std::string xla = shown.release.traits().falls_back_to_xla && (has_rows || has_none)
                        ? known + " tries XLA where it has no kernel."
                        : "";
  if (shown.is_own && has_rows) return xla;
  std::string note;
  if (shown.is_own) {
    note = has_none ? "It has no " + device + " kernel." : "No " + device + " kernel is missing.";
  } else {
    note = label.empty() ? "Only a release has " + device + " kernels"
                         : "The " + device + " kernels of " + label + " are not known";
    if (!shown.release) return note + '.';
    note += "; the nearest known are in " + known;
    if (!has_rows) note += has_none ? ", which has none" : ", where none is missing";
    note += '.';
  }
  return xla.empty() ? note : note + ' ' + xla;
}

void print_answers(const Store& store, const Subject& subject, const Answers& answers,
                   Output& out) {
  out.wrap(subject_text(store, subject.history, subject.selection), 0);
  const ShownKernels devices[] = {{subject, Device::kCpu}, {subject, Device::kGpu}};
  bool has_rows[] = {false, false};
  Rows rows;
  for (const SelectedDTypes& answer : answers) {
    add_dtype_rows(answer, rows);
    for (std::size_t i = 0; i < std::size(devices); ++i) {
      const std::size_t before = rows.size();
      add_kernel_rows(answer, devices[i], rows);
      has_rows[i] |= rows.size() != before;
    }
  }
  print_rows(rows, out);
  if (rows.empty()) {
    out.line("  It has no type attrs. Name an input or an output for its fixed dtype.");
  }
  for (std::size_t i = 0; i < std::size(devices) && !store.releases().empty(); ++i) {
    const std::string note = kernel_note(devices[i], subject.selection.choice.label, has_rows[i]);
    if (!note.empty()) out.wrap(note, 0, Style::kDim);
  }
  print_unknown_fields(subject.selection.op, out);
}

}  // namespace

Outcome run_dtypes(const Arguments& arguments, const Store& store, Output& out) {
  const auto subject = select_subject(arguments, store);
  if (!subject) return subject.error();
  const auto name = arguments.operand(1);
  const auto answers = selected_dtypes(subject->selection, name);
  if (!answers) return answers.error();
  if (arguments.has(Option::kJson)) {
    out.json(answers_json(store, *subject, *answers));
  } else {
    print_answers(store, *subject, *answers, out);
  }
  return Exit::kSuccess;
}

}  // namespace ophist::cli
