// Files and processes for the harness, which runs on Linux.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/store.hpp"

namespace ophist::bench {

std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view bytes);

/// Lists a directory, then opens, reads and closes each file. Returns the bytes read.
std::size_t only_read_directory(const std::string& path);

/// Runs a program with its output thrown away. It is an error if it exits with more than 1.
std::size_t run_process(const std::vector<std::string>& words);

std::string processor_name();

/// A new directory, removed with all that is in it when this goes.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return root_ + '/' + name; }
  /// Returns the file's path.
  [[nodiscard]] std::string save(const std::string& name, std::string_view bytes) const;

 private:
  std::string root_;
};

/// Saves each op's history as a file of the new directory `name`, and returns its path.
std::string save_history_files(const Scratch& scratch, const std::string& name, const Store& store);

}  // namespace ophist::bench
