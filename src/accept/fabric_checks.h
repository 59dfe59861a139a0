#pragma once

#include <string_view>

#include "accept/verdict.h"
#include "fabric/route.h"
#include "lab/fabric_lab.h"

/// Judges the routes of a fabric, as computed and as OpenSM installed them.
namespace cw::accept {

Finding judge_routing(const fabric::Graph& graph, const Result<fabric::Routing>& routing);

/// Reads a table file back, and follows its routes on the lanes that they were given.
Finding judge_table_file(const fabric::Fabric& fabric, const fabric::Graph& graph,
                         const fabric::Grid& lanes, std::string_view file);

struct FabricFindings {
  Finding boot;
  Finding soundness;  ///< Of the tables in the switches.
  Finding agreement;  ///< Of those tables with `intended`.
};

FabricFindings judge_fabric_run(const lab::FabricRun& run, const fabric::Tables& intended);

}  // namespace cw::accept
