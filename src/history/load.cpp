#include "ophist/load.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "history/history_paths.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"
#include "ops/decode.hpp"
#include "ops/freeze.hpp"
#include "ops/snapshot.hpp"

namespace ophist {
namespace detail {
namespace {

// Reads every file first, so that the tables can be sized once, and then decodes them.
class Loader {
 public:
  Result<Store> load(const std::vector<Source>& sources) {
    for (const Source& source : sources) {
      if (Status status = read(source); !status) return std::move(status).error();
    }
    Result<Store> store = build();
    if (store) Access::sources(*store) = std::move(source_names_);
    return store;
  }

 private:
  Status read(const Source& source) {
    if (source.bytes) {
      source_names_.push_back(source.path);
      add(*source.bytes, {source.path, source.label, source.traits});
      return Done{};
    }
    const auto history = find_history(source.path);
    if (!history) return history.error();
    source_names_.push_back(display_name(history->path));
    if (!history->is_directory) return read_file(history->path, source);
    if (history->files.empty()) {
      return file_error(ErrorCode::kFile, history->path,
                        "this directory is empty of *.pbtxt files, and is no TensorFlow checkout");
    }
    const std::size_t first = inputs_.size();
    inputs_.reserve(first + history->files.size());
    return files_.read_each(
        history->path, history->files, [&](std::string path, std::string_view bytes) {
          add(bytes, {std::move(path), source.label, source.traits});
          inputs_.back().continues = inputs_.size() > first + 1 && !source.label.empty();
        });
  }

  Status read_file(const std::string& path, const Source& source) {
    const auto bytes = files_.read(path);
    if (!bytes) return bytes.error();
    add(*bytes, {display_name(path), source.label, source.traits});
    return Done{};
  }

  void add(std::string_view bytes, Origin origin) {
    total_size_ += size_as_text(bytes);
    inputs_.push_back({bytes, std::move(origin)});
  }

  Result<Store> build() {
    if (inputs_.size() == 1 && inputs_[0].origin.label.empty() && is_snapshot(inputs_[0].bytes)) {
      return copy_snapshot(inputs_[0].bytes, inputs_[0].origin.name);
    }
    Decoding decoding(total_size_);
    origins_.reserve(inputs_.size());
    for (Input& input : inputs_) {
      Status status = is_snapshot(input.bytes) ? decode_snapshot(input, decoding)
                                               : decode(std::move(input), decoding);
      if (!status) return std::move(status).error();
    }
    const auto has_label = [](const Origin& origin) { return !origin.label.empty(); };
    if (std::any_of(origins_.begin(), origins_.end(), has_label)) {
      if (Status status = check_labels(); !status) return status.error();
    }
    return freeze(decoding.builder, decoding.ops, origins_.data(), origins_.size());
  }

  struct Input {
    std::string_view bytes;
    Origin origin;
    bool continues = false;  // It is a further file of the release before it.
  };

  Status decode(Input input, Decoding& decoding) {
    const auto encoding = decode_op_list(input.bytes, input.origin.name, decoding);
    if (!encoding) return encoding.error();
    if (!input.continues) origins_.push_back(std::move(input.origin));
    origins_.back().end = decoding.ops.size();
    return Done{};
  }

  // A snapshot among other sources is rare, so it takes the way that is there: through text.
  OPHIST_COLD Status decode_snapshot(const Input& input, Decoding& decoding) {
    const auto store = copy_snapshot(input.bytes, input.origin.name);
    if (!store) return store.error();
    const auto decode_text = [&](const Result<std::string>& text, const Origin& origin) -> Status {
      if (!text) return text.error();
      return decode({files_.keep(*text), origin}, decoding);
    };
    if (store->releases().empty()) return decode_text(to_text(*store), input.origin);
    if (!input.origin.label.empty()) {
      return file_error(ErrorCode::kBadRequest, input.origin.name,
                        "this snapshot has releases of its own, so it cannot take a label");
    }
    for (const Release release : store->releases()) {
      std::vector<Op> ops;
      for (const History history : store->histories()) {
        if (const Op op = history.in(release)) ops.push_back(op);
      }
      const Origin origin{input.origin.name, std::string(release.label()), release.traits()};
      if (Status status = decode_text(to_text(ops), origin); !status) return status;
    }
    return Done{};
  }

  [[nodiscard]] OPHIST_COLD Status check_labels() const {
    for (auto origin = origins_.begin(); origin != origins_.end(); ++origin) {
      const std::string& label = origin->label;
      const auto refuse = [&](const std::string& message) {
        return file_error(ErrorCode::kBadRequest, origin->name, message);
      };
      if (label.empty() != origins_[0].label.empty()) {
        return refuse("releases and histories cannot be mixed: label every source, or none");
      }
      if (is_number(label) || label == "latest") {
        return refuse(in_quotes(label) + " cannot be a label, because it already means a version");
      }
      const auto same_label = [&](const Origin& other) { return other.label == label; };
      if (!label.empty() && std::any_of(origins_.begin(), origin, same_label)) {
        return refuse("the label " + in_quotes(label) + " is used twice");
      }
    }
    return Done{};
  }

  FileReader files_;
  std::vector<Input> inputs_;
  std::size_t total_size_ = 0;
  std::vector<Origin> origins_;
  std::vector<std::string> source_names_;
};

// One buffer needs none of a Loader's lists, which would cost as much as parsing a small file.
Result<Store> parse_op_list(std::string_view bytes, std::string_view name) {
  Decoding decoding(size_as_text(bytes));
  if (const auto decoded = decode_op_list(bytes, name, decoding); !decoded) return decoded.error();
  const Origin origin{std::string(name), {}, {}, decoding.ops.size()};
  return freeze(decoding.builder, decoding.ops, &origin, 1);
}

}  // namespace
}  // namespace detail

Result<Store> load_all(const std::vector<Source>& sources) {
  return detail::guarded([&] { return detail::Loader().load(sources); });
}

Result<Store> load(std::string_view path) {
  return detail::guarded([&] { return load_all({Source{std::string(path)}}); });
}

Result<Store> parse(std::string_view bytes, std::string_view name) {
  return detail::guarded([&] {
    Result<Store> store = detail::is_snapshot(bytes) ? detail::copy_snapshot(bytes, name)
                                                     : detail::parse_op_list(bytes, name);
    if (store) detail::Access::sources(*store).emplace_back(name);
    return store;
  });
}

}  // namespace ophist
