#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/ruling.h"
#include "model/cluster.h"

/// The burn-in, judged from what `sacct --parsable2` recorded of its jobs.
namespace cw::judge {

inline constexpr const char* burn_in_columns =
    "JobID,JobName,User,Account,QOS,Partition,State,ExitCode,Submit,Eligible,Start,End,ReqCPUS,"
    "NNodes,NodeList";

// What sacct cannot know stands before its table, a line for each: the mark, a name and the reason.
inline constexpr std::string_view lost_node_mark = "# lost node ";
inline constexpr std::string_view refused_job_mark = "# refused job ";

/// Whether the text holds a table of jobs from sacct.
bool is_burn_in_record(std::string_view text);

/// How long a small job may wait in a burn-in of this length: what the file allows, or in a short
/// one a quarter of it, but never so little that backfill has had no turn.
Duration small_job_patience(const Cluster& cluster, Duration length);

/// Rules on "burn-in-starvation", "burn-in-fair-share", "burn-in-jobs", "burn-in-nodes" and
/// "burn-in-duration". Only the last needs hardware. `file` is where the record is kept.
std::vector<Ruling> judge_burn_in(const Cluster& cluster, std::string_view record, Origin origin,
                                  const std::string& file);

/// The same five, where there is no record.
std::vector<Ruling> burn_in_not_run(const Cluster& cluster, Origin origin, const std::string& why);

}  // namespace cw::judge
