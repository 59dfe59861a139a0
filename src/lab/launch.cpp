#include "lab/launch.h"

#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lab/namespaces.h"
#include "lab/registry.h"
#include "lab/root.h"
#include "lab/status.h"
#include "os/interrupt.h"
#include "text/prose.h"

namespace cw::lab {
namespace {

/// The lab's news is a run of messages, each one of these letters, its text and a NUL.
enum class News : char { progress = 'P', failed = 'F', ready = 'R' };

void tell(const os::Descriptor& news, News kind, const std::string& text = "") {
  // If nobody listens any more, the guardian is about to end us.
  std::ignore = os::write_all(news, static_cast<char>(kind) + text + '\0', "the lab's news");
}

sigset_t awaited_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGHUP);
  sigaddset(&signals, SIGCHLD);
  return signals;
}

Result<> become_init(const os::Descriptor& claim) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "lab-init");
  const auto signals = awaited_signals();
  pthread_sigmask(SIG_SETMASK, &signals, nullptr);
  return registry::announce(claim);
}

/// PID 1's work once the lab is up: it reaps orphans, and answers SIGHUP.
[[noreturn]] void serve(const os::Descriptor& claim, const os::Descriptor& news,
                        const std::function<void()>& on_hangup) {
  tell(news, News::ready);
  const auto signals = awaited_signals();
  while (true) {
    const timespec second{.tv_sec = 1};
    if (sigtimedwait(&signals, nullptr, &second) == SIGHUP) on_hangup();
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
    registry::dismiss_callers(claim);
  }
}

/// Returns only if the lab could not be started.
Result<> run_lab(const Plan& plan, const os::Descriptor& claim, const os::Descriptor& news) {
  CW_TRY(enter_root(plan));
  const auto keepers = create_hosts(plan);
  CW_TRY(keepers);
  const auto progress = [&](const std::string& text) { tell(news, News::progress, text); };
  progress(text::count(std::ssize(plan.hosts), "host") + " created");

  Daemons daemons(plan, *keepers);
  CW_TRY(daemons.boot(progress));
  CW_TRY(os::create_file(status_path, write_status(status_of(plan, *keepers))));
  serve(claim, news, [&] { std::ignore = daemons.start_controller(plan.controllers.front()); });
}

/// Leaves the terminal, and lets go of every file that the caller had open, so that a pipe that
/// reads the caller's output sees its end.
void leave_caller(std::initializer_list<const os::Descriptor*> keep) {
  setsid();
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  const os::Descriptor null(open("/dev/null", O_RDWR | O_CLOEXEC));
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(null.get(), standard);
  std::vector<unsigned> kept{static_cast<unsigned>(null.get())};
  for (const auto* descriptor : keep) kept.push_back(descriptor->get());
  std::ranges::sort(kept);
  unsigned first = STDERR_FILENO + 1;
  for (const auto number : kept) {
    if (number > first) close_range(first, number - 1, 0);
    first = number + 1;
  }
  close_range(first, ~0U, 0);
  std::ignore = chdir("/");
}

template <class Init>
[[noreturn]] void guard(bool single_user, const Init& run_init, os::Descriptor claim,
                        os::Descriptor lifeline, os::Descriptor news) {
  leave_caller({&claim, &lifeline, &news});
  prctl(PR_SET_NAME, "lab-guardian");
  const auto entered = enter_namespaces(single_user);
  const pid_t init = entered ? fork() : -1;
  if (init < 0) {
    tell(news, News::failed,
         (entered ? os::system_failure("fork").value() : entered.error()).message);
    _exit(1);
  }
  if (init == 0) {
    tell(news, News::failed,
         become_init(claim).and_then([&] { return run_init(claim, news); }).error().message);
    while (true) pause();
  }
  claim.close();
  news.close();
  if (std::string word; !os::read_some(lifeline, word)) kill(init, SIGKILL);
  _exit(os::wait_for(init));
}

// The lab would end without these; they make it gone before the shell's prompt comes back.
volatile std::sig_atomic_t held_lifeline = -1;
volatile std::sig_atomic_t held_guardian = 0;

void end_held_lab() {
  if (held_guardian == 0) return;
  close(held_lifeline);
  waitpid(held_guardian, nullptr, 0);
}

}  // namespace

Launch::Launch(os::Descriptor lifeline, os::Descriptor news, pid_t guardian)
    : lifeline_(std::move(lifeline)), news_(std::move(news)), guardian_(guardian) {
  held_lifeline = lifeline_.get();
  held_guardian = guardian_;
  static const os::LastWish on_signal(end_held_lab);
}

Launch::~Launch() {
  if (!lifeline_) return;
  lifeline_.close();
  os::wait_for(guardian_);
  held_guardian = 0;
}

Result<Launch> Launch::begin(const Plan& plan) {
  return begin(plan.name, plan.installation.single_user,
               [&](const auto& claim, const auto& news) { return run_lab(plan, claim, news); });
}

Result<Launch> Launch::begin_empty(const std::string& name,
                                   const std::function<Result<>()>& furnish) {
  return begin(name, false, [&](const auto& claim, const auto& news) -> Result<> {
    CW_TRY(furnish());
    serve(claim, news, [] {});
  });
}

Result<Launch> Launch::begin(const std::string& name, bool single_user, const Init& init) {
  auto claim = registry::claim(name);
  auto lifeline = os::make_pipe();
  auto news = os::make_pipe();
  CW_TRY(claim);
  CW_TRY(lifeline);
  CW_TRY(news);
  const pid_t guardian = fork();
  CW_TRY(os::succeeded(guardian, "fork"));
  if (guardian == 0)
    guard(single_user, init, std::move(*claim), std::move(lifeline->read), std::move(news->write));
  return Launch(std::move(lifeline->write), std::move(news->read), guardian);
}

Result<> Launch::await_ready(const Progress& progress) {
  std::string pending;
  while (os::read_some(news_, pending)) {
    for (auto end = pending.find('\0'); end != std::string::npos; end = pending.find('\0')) {
      const auto kind = static_cast<News>(pending.front());
      const auto text = pending.substr(1, end - 1);
      pending.erase(0, end + 1);
      if (kind == News::ready) return {};
      if (kind == News::failed) return failure("{}", text);
      progress(text);
    }
  }
  return failure("the lab was stopped while it started");
}

Result<> Launch::detach() {
  CW_TRY(os::write_all(lifeline_, "+", "to the lab's guardian"));
  held_guardian = 0;
  lifeline_.close();
  return {};
}

}  // namespace cw::lab
