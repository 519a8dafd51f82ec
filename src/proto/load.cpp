// Loading a path. It is apart so that a program that only parses buffers links no file code.
#include <memory>
#include <utility>

#include "base/errors.hpp"
#include "ophist/pbtxt/reader.hpp"
#include "proto/document/tree.hpp"
#include "proto/text_files.hpp"

namespace ophist::pbtxt {

Result<Document> Document::load(const std::string& path) {
  return detail::guarded([&]() -> Result<Document> {
    Result<detail::TextFile> file = detail::read_text_file(path);
    if (!file) return file.error();
    Result<Document> document = borrow(file->text, file->name);
    if (!document) return document;
    document->tree_->path = path;
    document->tree_->storage = std::move(file->storage);
    return document;
  });
}

Result<Reader> Reader::load(const std::string& path) {
  return detail::guarded([&]() -> Result<Reader> {
    Result<detail::TextFile> file = detail::read_text_file(path);
    if (!file) return file.error();
    Reader reader(file->text, file->name);
    if (reader.failed()) return reader.error();
    reader.storage_ = std::move(file->storage);
    return reader;
  });
}

}  // namespace ophist::pbtxt
