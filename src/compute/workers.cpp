#include "compute/workers.h"

#include <sched.h>

namespace cw {

Workers all_cores() {
  cpu_set_t allowed;
  return {sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1};
}

}  // namespace cw
