#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "diag/result.h"
#include "sched/workload.h"

/// A cluster's history, read into a workload.
namespace cw::sched {

/// Exports the columns that a simulation can use. Its user adds --starttime and --endtime.
inline constexpr std::string_view sacct_command =
    "sacct --allusers --allocations --duplicates --parsable2 --format=JobID,User,Account,QOS,"
    "Partition,Submit,Eligible,Start,End,Elapsed,State,Timelimit,ReqTRES,AllocTRES,Constraints,"
    "SubmitLine";

/// What became of some rows.
struct Remark {
  enum class Kind : std::uint8_t { dropped, repaired, merged, note };

  Kind kind = Kind::note;
  std::int64_t count = 0;  ///< Of rows; 0 for a note on the whole trace.
  std::string why;         ///< A clause without a capital or a full stop: "the job never started".
  std::int64_t first_line = 0;  ///< From 1; 0 for a note on the whole trace.
};

/// "dropped".
std::string_view name_of(Remark::Kind kind);

/// How to read 01/02/2024.
enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

struct TraceOptions {
  /// Keeps only the jobs that EASY can place, and cuts each runtime to its limit. Every job then
  /// has a limit and a count of processors, and `Workload::processors` is set.
  bool for_easy = false;
  std::int64_t processors = 0;  ///< Of the machine; 0 for what the trace says.

  /// If the trace does not show it, the error asks for `--dates day-first` or `--dates
  /// month-first`.
  DateOrder dates = DateOrder::unknown;
};

struct Trace {
  Workload workload;   ///< It has at least one job.
  std::string format;  ///< "sacct", "SWF" or "events".

  /// Without titles, headers, comments and empty rows. Each is a job, or is dropped or merged.
  std::int64_t rows = 0;
  std::vector<Remark> remarks;
};

/// Reads sacct's output, the Standard Workload Format, or the event file of UB's Slurm simulator,
/// whichever the text is. An error does not name the file.
Result<Trace> read_trace(std::string_view text, const TraceOptions& options = {});

}  // namespace cw::sched
