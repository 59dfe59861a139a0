#pragma once

#include <string>

#include "cli/console.h"
#include "sched/tune/advice.h"

namespace cw::cli {

/// The report, which `patch` passes over, and then the diff.
std::string text_of(const sched::tune::Study& study, const sched::tune::Advice& advice,
                    const std::string& diff, text::Painter paint);

Json json_of(const sched::tune::Study& study, const sched::tune::Advice& advice,
             const std::string& diff);

}  // namespace cw::cli
