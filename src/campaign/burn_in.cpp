#include "campaign/burn_in.h"

#include <nlohmann/json.hpp>

#include "campaign/mix.h"
#include "campaign/results_folder.h"
#include "diag/limits/excess.h"
#include "diag/limits/records.h"
#include "judge/burn_in.h"
#include "judge/burn_in_record.h"
#include "os/clock.h"
#include "text/prose.h"

namespace cw::campaign {
namespace {

/// At first jobs are submitted as they fall due, since Slurm is up to a minute late in noticing a
/// `--begin`. After this long the rest are handed over, and then need nobody to stay connected.
constexpr auto by_hand = Duration::from_minutes(10);

constexpr const char* diary_file = "diary.json";

/// What a resumed burn-in must know.
struct Diary {
  int format = 1;
  std::int64_t began = 0;
  std::int64_t paused = 0;  ///< Seconds for which jobs were due, and nobody there to submit them.
  Names nodes;              ///< Those that were there at the start, for which the mix is made.
  std::size_t next = 0;     ///< In the mix.
  Absentees lost;
  std::map<std::string, std::string> refused;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diary, format, began, paused, nodes, next, lost, refused)

Result<Diary> read_diary(const os::Path& file) {
  const auto content = os::read_file(file, limits::output_bytes);
  CW_TRY(content);
  if (const auto excess = limits::excess_of_json(*content)) return failure("its diary {}", *excess);
  try {
    if (auto diary = nlohmann::json::parse(*content).get<Diary>(); diary.format == Diary{}.format)
      return diary;
    return failure("another version wrote its diary");
  } catch (const nlohmann::json::exception&) {
    return failure("its diary is damaged");
  }
}

Scope narrowed(Scope scope, const Diary& diary, Duration length) {
  scope.nodes = diary.nodes;
  scope.burn_in = length;
  return scope;
}

class Conductor {
 public:
  Conductor(const Session& session, Job& job, Diary diary, Duration length)
      : session_(session),
        job_(job),
        queue_(session.queue_of(job)),
        key_(key_of(job)),
        diary_(std::move(diary)),
        testbed_(session.testbed.cluster(), narrowed(session.testbed.scope, diary_, length)),
        mix_(diary_.nodes.empty() ? Mix{} : make_mix(testbed_)) {}

  /// Takes up the mix where it was left. A long gap in its first cycle parts the small jobs from
  /// the large ones that should be in their way, and then it cannot be taken up.
  Result<> catch_up() {
    if (diary_.next >= mix_.jobs.size()) return {};
    const auto due = mix_.jobs[diary_.next].at;
    const Duration gap{std::max<std::int64_t>(elapsed().seconds - due.seconds, 0)};
    const auto patience = judge::small_job_patience(testbed_.cluster(), length());
    if (gap.seconds <= patience.seconds / 2) return {};
    if (due < mix_.cycle) return failure("its load was left off for {}", to_string(gap));
    diary_.paused += gap.seconds;
    return {};
  }

  Result<> run() {
    for (const auto& remark : mix_.remarks) session_.conduct.progress("note: " + remark);
    if (mix_.jobs.empty()) {
      job_.state = JobState::skipped;
      job_.note = mix_.remarks.empty() ? "none of its nodes takes jobs" : mix_.remarks.back();
      return session_.book.save();
    }
    CW_TRY(prepare());
    CW_TRY(play());
    CW_TRY(queue_.cancel_all());
    CW_TRY(keep_record());
    job_.state = JobState::finished;
    CW_TRY(session_.book.save());
    session_.clear_work(key_);
    return {};
  }

 private:
  [[nodiscard]] Duration elapsed() const { return {os::now() - diary_.began - diary_.paused}; }
  [[nodiscard]] Duration length() const { return testbed_.scope.burn_in; }

  [[nodiscard]] Result<> save() const {
    return replace_file(
        session_.work_here(key_) / diary_file,
        nlohmann::json(diary_).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }

  /// Jobs of several users write their logs side by side, as in /tmp.
  Result<> prepare() {
    using std::filesystem::perms;
    const auto logs = session_.work_here(key_) / "logs";
    CW_TRY(os::make_directories(logs));
    std::error_code left_private;
    if (!testbed_.scope.crowd.empty())
      permissions(logs, perms::all | perms::sticky_bit, left_private);
    CW_TRY(save());
    return session_.book.save();
  }

  /// Jobs that still wait a whole cycle after the end are given up, and count against the cluster.
  Result<> play() {
    const Duration latest{length().seconds + std::max<std::int64_t>(mix_.cycle.seconds, 120)};
    while (true) {
      const auto sight = session_.look(queue_);
      CW_TRY(sight);
      CW_TRY(note_losses(sight->absent));
      if ((diary_.next >= mix_.jobs.size() && sight->jobs.empty()) || elapsed() > latest) return {};
      CW_TRY(submit_some(std::ssize(sight->jobs)));
      report(sight->jobs);
      // Looks stay frequent for as long as jobs fall due.
      CW_TRY(session_.pause(elapsed() < by_hand ? os::now() - 20 : diary_.began));
    }
  }

  Result<> note_losses(const Absentees& absent) {
    for (const auto& [node, why] : absent) {
      if (diary_.lost.contains(node) || !contains(diary_.nodes, node)) continue;
      diary_.lost[node] = fmt::format("{} after {}", why, to_string(elapsed()));
      session_.conduct.progress(fmt::format("burn-in: {} is {}", node, why));
      CW_TRY(save());
    }
    return {};
  }

  Result<> submit_some(std::int64_t queued) {
    constexpr std::int64_t most_ahead = 2000;
    for (; diary_.next < mix_.jobs.size() && !session_.conduct.is_interrupted(); ++queued) {
      const auto& job = mix_.jobs[diary_.next];
      if (job.at > elapsed() && (elapsed() < by_hand || queued >= most_ahead)) break;
      const auto receipt = submit(job);
      CW_TRY(receipt);
      if (receipt->kind == Receipt::Kind::full || receipt->kind == Receipt::Kind::unknown) break;
      if (receipt->kind == Receipt::Kind::refused) diary_.refused[name_of(job)] = receipt->why;
      ++diary_.next;
      CW_TRY(save());
    }
    return {};
  }

  [[nodiscard]] std::string name_of(const MixJob& job) const {
    return fmt::format("{}-{}", job.is_small ? "small" : "large", diary_.next + 1);
  }

  Result<Receipt> submit(const MixJob& job) {
    const auto& owner = job.booking.ticket.user;
    const auto user = owner == testbed_.scope.user ? "" : owner;
    const auto logs = session_.work(key_) / "logs";
    if (!may_log_.contains(user)) may_log_[user] = may_write(session_.target, user, logs);
    auto options = may_log_[user] ? session_.options(job.booking, job.limit, logs, "%j.log")
                                  : session_.options(job.booking, job.limit, "/", "");
    if (!job.excluded.empty()) options.push_back("--exclude=" + job.excluded);
    if (const auto ahead = job.at.seconds - elapsed().seconds; ahead > 0)
      options.push_back(fmt::format("--begin=now+{}", ahead));
    CW_TRY(replace_file(session_.work_here(key_) / "load.sh", load_script(testbed_, job)));
    return queue_.submit({session_.work(key_) / "load.sh", options, name_of(job), user});
  }

  void report(const std::vector<QueuedJob>& jobs) {
    const auto interval = std::clamp<std::int64_t>(length().seconds / 8, 15, 1800);
    if (elapsed().seconds < next_report_) return;
    next_report_ = elapsed().seconds + interval;
    if (jobs.empty()) return;
    session_.conduct.progress(fmt::format(
        "burn-in: {} of {}; {} of {} submitted, {} running, {} queued", to_string(elapsed()),
        to_string(length()), diary_.next, text::count(std::ssize(mix_.jobs), "job"),
        std::ranges::count(jobs, "RUNNING", &QueuedJob::state),
        std::ranges::count_if(jobs, &QueuedJob::is_pending)));
  }

  /// The database hears of a job's end some time after the controller does.
  [[nodiscard]] Result<std::string> settled_history() const {
    const auto is_settled = [&](const std::string& table) {
      const auto record = judge::read_burn_in(table);
      return record && record->jobs.size() + diary_.refused.size() >= diary_.next &&
             std::ranges::none_of(record->jobs, [](const judge::BurnInJob& job) {
               return job.state == "running" || job.state == "pending";
             });
    };
    constexpr Duration patience{60};
    for (const auto began = os::now();;) {
      auto table = queue_.history({os::now() - diary_.began}, judge::burn_in_columns);
      if ((table && is_settled(*table)) || os::now() - began > patience.seconds) return table;
      CW_TRY(session_.pause(began));
    }
  }

  [[nodiscard]] Result<> keep_record() const {
    const auto table = settled_history();
    CW_TRY(table);
    std::string record;
    for (const auto& [node, why] : diary_.lost)
      record += fmt::format("{}{} {}\n", judge::lost_node_mark, node, why);
    for (const auto& [name, why] : diary_.refused)
      record += fmt::format("{}{} {}\n", judge::refused_job_mark, name, why);
    CW_TRY(session_.book.keep(job_, record + *table));

    const auto kept = (session_.book.folder() / job_.output).parent_path() / "logs";
    std::error_code error;
    for (const auto& log :
         std::filesystem::directory_iterator(session_.work_here(key_) / "logs", error)) {
      // Anyone may write there, so a link is not followed.
      if (!is_regular_file(log.symlink_status(error))) continue;
      if (const auto said = read_output(log.path()); said && !said->empty())
        CW_TRY(replace_file(kept / log.path().filename(), *said));
    }
    return {};
  }

  const Session& session_;
  Job& job_;
  Queue queue_;
  std::string key_;
  Diary diary_;
  Testbed testbed_;
  Mix mix_;
  std::map<std::string, bool> may_log_;  ///< By user.
  std::int64_t next_report_ = 0;
};

/// A node that is absent from the start is lost too, but the mix is made without it.
Result<Diary> begin_diary(const Session& session, Job& job) {
  const auto sight = session.look(session.queue());
  CW_TRY(sight);
  Diary diary{.began = os::now()};
  for (const auto& node : job.nodes) {
    if (const auto why = sight->absent.find(node); why != sight->absent.end()) {
      diary.lost[node] = why->second + " from the start";
    } else {
      diary.nodes.push_back(node);
    }
  }
  job.state = JobState::submitted;
  ++job.attempts;
  return diary;
}

}  // namespace

Result<> run_burn_in(const Session& session, Job& job) {
  const auto length = parse_duration(job.subject);
  if (!length || length->seconds <= 0 || length->is_unlimited())
    return failure("the burn-in has {} for its length", text::quote(job.subject));
  if (job.state == JobState::submitted) {
    auto diary = read_diary(session.work_here(key_of(job)) / diary_file);
    Result<> is_sound = diary.map([](const Diary& /*read*/) {});
    if (diary) {
      Conductor conductor(session, job, std::move(*diary), *length);
      is_sound = conductor.catch_up();
      if (is_sound) return conductor.run();
    }
    session.conduct.progress("burn-in: it begins again, since " + is_sound.error().message);
    CW_TRY(session.queue_of(job).cancel_all());
  }
  auto diary = begin_diary(session, job);
  CW_TRY(diary);
  return Conductor(session, job, std::move(*diary), *length).run();
}

}  // namespace cw::campaign
