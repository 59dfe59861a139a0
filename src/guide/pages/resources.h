#pragma once

#include "guide/chapter.h"
#include "guide/facts.h"

/// What a job can ask for besides CPUs, memory and GPUs. Each writes nothing if there is none.
namespace cw::guide {

void other_resources(Chapter& page, const Facts& facts);
void licences(Chapter& page, const Facts& facts);

}  // namespace cw::guide
