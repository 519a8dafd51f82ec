// A program that only parses a text OpList with the peer: what the whole command is set against.
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "peer/peer.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::error_code error;
  const auto size = std::filesystem::file_size(argv[1], error);
  if (error) return 2;
  std::string text(size, '\0');
  std::ifstream(argv[1], std::ios::binary).read(text.data(), static_cast<std::streamsize>(size));
  const auto ops = ophist::bench::peer_parse_ops(text);
  std::_Exit(ops ? 0 : 1);  // It is not charged for freeing the messages.
}
