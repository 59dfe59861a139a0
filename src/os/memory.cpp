#include "os/memory.h"

#include <malloc.h>

namespace cw::os {

void keep_freed_memory() {
  constexpr int largest_block = 32 << 20;  // The most that glibc takes.
  mallopt(M_MMAP_THRESHOLD, largest_block);
  mallopt(M_TRIM_THRESHOLD, 2 * largest_block);
}

}  // namespace cw::os
