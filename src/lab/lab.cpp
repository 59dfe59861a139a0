#include "lab/lab.h"

#include <csignal>

#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "diag/suggest.h"
#include "hostlist/hostlist.h"
#include "lab/namespaces.h"
#include "lab/registry.h"
#include "os/output_directory.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::lab {
namespace {

using os::Words;
using os::operator+;

Result<pid_t> find_init(const std::string& name) {
  if (const auto init = registry::find(name)) return *init;
  const auto running = registry::names();
  return failure("no lab named {} is running{}", text::quote(name),
                 running.empty() ? "" : "; there is " + text::series(running));
}

/// As `seen_by`, for a path through the links of a veneer, which would lead this process out of the
/// lab.
os::Path through_links(pid_t init, const os::Path& path) {
  constexpr int most_links = 40;
  os::Path reached = "/";
  for (const auto& part : path.relative_path()) {
    reached /= part;
    std::error_code not_a_link;
    for (int links = 0; links < most_links; ++links) {
      const auto target = read_symlink(seen_by(init, reached), not_a_link);
      if (not_a_link) break;
      reached = (reached.parent_path() / target).lexically_normal();
    }
  }
  return seen_by(init, reached);
}

/// Goes to the directory $1 if it can be written, so that jobs can leave their output there.
constexpr const char* choose_directory = R"sh(
here=$1
shift
if ! { [ -w "$here" ] && cd "$here"; } 2>/dev/null; then
  for word; do
    if [ -f "$here/$word" ]; then
      echo "note: $USER cannot write in $here, so this runs in $HOME; give $word by its full path" >&2
    fi
  done
  cd "$HOME"
fi
exec "$@"
)sh";

}  // namespace

Result<Lab> Lab::open(const std::string& name) {
  const auto init = find_init(name);
  CW_TRY(init);
  const auto text = os::read_file(seen_by(*init, status_path));
  if (!text) return failure("the lab {} is still starting", text::quote(name));
  return read_status(*text).map([&](Status status) { return Lab(*init, std::move(status)); });
}

Result<os::Command> Lab::enter(const Seat& seat) const {
  const auto& host = seat.host.empty() ? status_.login : seat.host;
  const auto user = seat.user.empty() ? "root" : seat.user;
  const auto keeper = status_.keepers.find(host);
  if (keeper == status_.keepers.end()) {
    Words hosts;
    for (const auto& [each, pid] : status_.keepers) hosts.push_back(each);
    return failure("the lab has no host {}; it has {}", text::quote(host), hostlist::fold(hosts));
  }
  if (!contains(status_.users, user)) {
    if (status_.single_user)
      return failure(
          "a lab started without root has no user but root; choose an account with --account");
    return failure("the lab has no user {}; {}", text::quote(user),
                   suggest(user, status_.users, "it has " + text::series(status_.users)));
  }

  const auto spaces = seen_by(init_, fmt::format("/proc/{}/ns/", keeper->second)).string();
  Words words{"nsenter", "--mount=" + spaces + "mnt"};
  for (const auto* kind : {"net", "uts", "ipc", "pid"})
    words.push_back(fmt::format("--{0}={1}{0}", kind, spaces));
  if (status_.single_user)
    words = words + Words{"--user=" + spaces + "user", "--preserve-credentials"};
  words.emplace_back("--");
  if (user != "root")
    words = words + Words{"setpriv", "--reuid=" + user, fmt::format("--regid={}", primary_group),
                          "--init-groups", "--"};
  return os::Command{words, environment(status_.search_path, user)};
}

Result<os::Outcome> Lab::run(const Seat& seat, const Words& words, Duration timeout) const {
  auto command = enter(seat);
  CW_TRY(command);
  command->words =
      command->words +
      Words{"env", "--chdir=" + home_of(seat.user.empty() ? "root" : seat.user), "--"} + words;
  return os::run(*command, timeout);
}

Result<os::Command> Lab::interactive(const Seat& seat, const Words& words) const {
  auto command = enter(seat);
  CW_TRY(command);
  std::error_code error;
  command->words =
      command->words +
      Words{"sh", "-c", choose_directory, "lab", std::filesystem::current_path(error)} + words;

  const auto name_of = [](const std::string& entry) { return entry.substr(0, entry.find('=')); };
  for (const auto& entry : os::current_environment()) {
    // A caller inside a real job, or on a real cluster, must not steer the lab's commands there.
    const bool foreign = entry.starts_with("SLURM_") || entry.starts_with("XDG_");
    if (!foreign && std::ranges::count(command->environment, name_of(entry), name_of) == 0)
      command->environment.push_back(entry);
  }
  return command;
}

os::Path Lab::reach(const os::Path& path) const { return through_links(init_, path); }

Result<> Lab::restart_controller() const {
  return os::succeeded(kill(init_, SIGHUP), "signal the lab");
}

Result<std::string> choose_lab(const std::string& name) {
  if (!name.empty()) return name;
  const auto running = registry::names();
  if (running.size() == 1) return running.front();
  if (running.empty()) return failure("no lab is running; start one with 'lab up SPEC'");
  return failure("several labs are running; choose {} with --name", text::series(running, "or"));
}

Result<os::FileTree> read_logs(const std::string& name) {
  return find_init(name).and_then(
      [](pid_t init) { return os::read_tree(through_links(init, log_directory)); });
}

Result<> stop_lab(const std::string& name) {
  const auto init = find_init(name);
  CW_TRY(init);
  const os::Descriptor process(static_cast<int>(syscall(SYS_pidfd_open, *init, 0)));
  CW_TRY(os::succeeded(kill(*init, SIGKILL), "stop the lab"));
  // PID 1 of a namespace is the last in it to end.
  pollfd ended{process.get(), POLLIN, 0};
  if (poll(&ended, 1, 60'000) <= 0) return failure("the lab's process {} has not ended", *init);
  os::wait_until(Duration{1},
                 [&] { return kill(*init, 0) != 0; });  // Its guardian reaps it and goes.
  return {};
}

}  // namespace cw::lab
