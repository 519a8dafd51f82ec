// A tool that needs only the reader. It prints how many numbers its argument has.
#include <cstdio>
#include <ophist/pbtxt.hpp>

int main(int argc, char** argv) {
  ophist::pbtxt::Reader reader(argv[argc - 1]);
  int count = 0;
  for (; reader.next_field(); reader.skip()) count += reader.value().as_double() ? 1 : 0;
  std::printf("%d%s\n", count, reader.error().message.c_str());
}
