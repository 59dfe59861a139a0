#pragma once

#include "diag/codes/info.h"

namespace cw {

/// What `explain` says of a job.
// clang-format off
inline constexpr auto job_codes = std::to_array<CodeInfo>({
    {"refused-script", Severity::error, "sbatch refuses the file: it is empty, lacks `#!`, or has DOS line ends."},
    {"refused-option", Severity::error, "The command refuses an option: it is unknown, its value is malformed, or it conflicts with another."},
    {"job-rejected", Severity::error, "The controller refuses the job."},
    {"job-pends", Severity::error, "The controller takes the job, and never starts it."},
    {"ignored-directive", Severity::warning, "A line looks like a directive, and sbatch does not read it as one."},
    {"literal-variable", Severity::warning, "A directive holds a shell variable, which sbatch does not expand."},
    {"one-dash-option", Severity::warning, "A long option has one dash, so Slurm reads it as a letter and its value."},
    {"overridden-option", Severity::note, "An option is given twice; the last one counts."},
    {"unmodelled-option", Severity::warning, "An option can change Slurm's answer, and is left out of the prediction."},
    {"unmodelled-policy", Severity::warning, "The site has a plugin or setting that can change Slurm's answer, and is left out of the prediction."},
    {"job-adjusted", Severity::note, "The job gets something other than it asked for, or a default."},
    {"needs-access", Severity::note, "The answer is for someone with a certain account, QOS or group."},
    {"assumed-member", Severity::warning, "The job needs a Unix group whose members the cluster file does not list; the user is taken for one."},
    {"may-be-preempted", Severity::note, "Another job can take this one's nodes."},
    {"depends-on-timing", Severity::note, "The figures depend on which scheduler starts the job, or on which nodes are free."},
    {"nested-launchers", Severity::warning, "One launcher is started inside another."},
    {"cpu-specific-code", Severity::warning, "The job builds for one CPU, and may land on another."},
    {"wrong-architecture", Severity::warning, "The job may land on a node that cannot run its programs."},
    {"needless-spread", Severity::warning, "The job would fit in one node, and is spread over Ethernet."},
});
// clang-format on

}  // namespace cw
