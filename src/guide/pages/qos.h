#pragma once

#include "guide/chapter.h"
#include "guide/facts.h"

/// What the accounting database adds to the page of partitions.
namespace cw::guide {

/// What becomes of a job that is past its partition's limits, and which QOS lift them.
report::Markdown fate_past_limits(const Facts& facts);

void qos_and_accounts(Chapter& page, const Facts& facts);

}  // namespace cw::guide
