#include "system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "measure.hpp"
#include "ophist/print.hpp"

namespace ophist::bench {

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  require(file.is_open(), path + " can be read");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

void write_file(const std::string& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes << std::flush;
  require(file.good(), path + " can be written");
}

std::size_t only_read_directory(const std::string& path) {
  std::vector<std::string> names;
  DIR* const directory = ::opendir(path.c_str());
  require(directory != nullptr, path + " can be listed");
  while (const dirent* const entry = ::readdir(directory)) {
    if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
  }
  ::closedir(directory);
  const std::string prefix = path + '/';
  std::array<char, 65536> buffer;
  std::size_t total = 0;
  for (const std::string& name : names) {
    const int file = ::open((prefix + name).c_str(), O_RDONLY);
    for (ssize_t count = 0; (count = ::read(file, buffer.data(), buffer.size())) > 0;) {
      total += static_cast<std::size_t>(count);
    }
    ::close(file);
  }
  return total;
}

std::size_t run_process(const std::vector<std::string>& words) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = const_cast<char*>(words[i].c_str());
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  }
  pid_t child = 0;
  int status = 0;
  const bool ran = ::posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0 &&
                   ::waitpid(child, &status, 0) == child;
  ::posix_spawn_file_actions_destroy(&actions);
  if (!ran || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
    std::string line;
    for (const std::string& word : words) line += word + ' ';
    require(false, line + "runs");
  }
  return static_cast<std::size_t>(WEXITSTATUS(status));
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.rfind("model name", 0) == 0) return line.substr(line.find(':') + 2);
  }
  return "an unnamed processor";
}

Scratch::Scratch() : root_(std::filesystem::temp_directory_path() / "ophist-bench-XXXXXX") {
  require(::mkdtemp(root_.data()) != nullptr, "a temporary directory can be made");
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Scratch::save(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  write_file(path(name), bytes);
  return path(name);
}

std::string save_history_files(const Scratch& scratch, const std::string& name,
                               const Store& store) {
  for (const History history : store.histories()) {
    const std::string file = name + '/' + std::string(history.name()) + ".pbtxt";
    static_cast<void>(scratch.save(file, must(to_text(history))));
  }
  return scratch.path(name);
}

}  // namespace ophist::bench
