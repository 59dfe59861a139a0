// Stands in for libFuzzer's main(): gives a target each file that is named.
#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  for (const char* path : std::span(argv, argc).subspan(1)) {
    std::cerr << path << '\n';
    std::ifstream file(path, std::ios::binary);
    if (!file) return 1;
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
}
