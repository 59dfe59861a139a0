#include "os/process.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/child.h"
#include "os/interrupt.h"
#include "text/text.h"

namespace cw::os {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (auto& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// By Debian's names.
std::string package_hint(const std::string& program) {
  constexpr std::array<std::pair<const char*, const char*>, 5> packages{
      {{"slurm-client", "sacct sacctmgr sbatch scancel scontrol sinfo squeue srun"},
       {"openssh-client", "ssh ssh-keygen"},
       {"ansible-core", "ansible-playbook"},
       {"binutils", "readelf"},
       {"util-linux", "nsenter setpriv"}}};
  for (const auto& [package, programs] : packages) {
    if (std::ranges::count(text::words(programs), program) > 0)
      return fmt::format(" (package {})", package);
  }
  return {};
}

Result<Path> program_of(const Command& command) {
  const auto& name = command.words.front();
  if (const auto path = name.find('/') == std::string::npos ? find_program(name) : name)
    return *path;
  return failure("{} is not installed{}", name, package_hint(name));
}

int shell_status(int status) {
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/// The child gets a process group of its own, and the signals that a new program expects.
Result<pid_t> start(Command command, const Descriptor& out, const Descriptor& err,
                    const Descriptor& in = Descriptor()) {
  const auto program = program_of(command);
  CW_TRY(program);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (in) {
    posix_spawn_file_actions_adddup2(&files, in.get(), STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  posix_spawn_file_actions_adddup2(&files, out.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, err.get(), STDERR_FILENO);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error =
      posix_spawn(&child, program->c_str(), &files, &attributes, pointers_to(command.words).data(),
                  pointers_to(command.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  errno = error;
  if (error != 0) return system_failure("start " + program->string());
  return child;
}

/// A child's group is its own, so the terminal's Ctrl-C does not reach it. It has two seconds to
/// tidy up, in which srun cancels its job. This runs in a signal handler.
void end_group(pid_t child) {
  kill(-child, SIGTERM);
  for (int pauses = 0; pauses < 200 && waitpid(child, nullptr, WNOHANG) == 0; ++pauses)
    poll(nullptr, 0, 10);
  kill(-child, SIGKILL);
}

/// A file in memory, which unlike a pipe needs nobody to feed it.
Result<Descriptor> readable(const std::string& content) {
  if (content.empty()) return Descriptor();
  Descriptor file(memfd_create("input", MFD_CLOEXEC));
  if (!file) return system_failure("hold a command's input");
  CW_TRY(write_all(file, content, "a command's input"));
  lseek(file.get(), 0, SEEK_SET);
  return file;
}

}  // namespace

std::string Outcome::complaint() const {
  auto lines = text::words(err.empty() ? out : err, "\n");
  if (constexpr std::size_t most = 4; lines.size() > most) lines.resize(most);
  for (auto& line : lines) line = std::string(text::trim(line));
  if (timed_out) lines.insert(lines.begin(), "timed out");
  return lines.empty() ? fmt::format("exit status {}", status) : text::join(lines, "; ");
}

Result<Outcome> run(const Command& command, Duration timeout) {
  auto out = make_pipe();
  auto err = make_pipe();
  CW_TRY(out);
  CW_TRY(err);
  const auto in = readable(command.input);
  CW_TRY(in);
  std::optional<Uninterrupted> until_owned(std::in_place);
  const auto child = start(command, out->write, err->write, *in);
  CW_TRY(child);
  const LastWish ending([id = *child] { end_group(id); });
  until_owned.reset();
  out->write.close();
  err->write.close();

  Outcome outcome;
  const auto deadline = Clock::now() + std::chrono::seconds(timeout.seconds);
  while ((out->read || err->read) && !outcome.timed_out) {
    std::array<pollfd, 2> ready{{{out->read.get(), POLLIN, 0}, {err->read.get(), POLLIN, 0}}};
    const auto left = std::chrono::duration_cast<milliseconds>(deadline - Clock::now()).count();
    outcome.timed_out = left <= 0 || poll(ready.data(), ready.size(), static_cast<int>(left)) == 0;
    if (ready[0].revents != 0 && !read_some(out->read, outcome.out)) out->read.close();
    if (ready[1].revents != 0 && !read_some(err->read, outcome.err)) err->read.close();
  }
  if (outcome.timed_out) kill(-*child, SIGKILL);
  outcome.status = wait_for(*child);
  return outcome;
}

Result<std::string> output_of(const Command& command, Duration timeout) {
  auto outcome = run(command, timeout);
  CW_TRY(outcome);
  if (!outcome->ok()) return failure("{}", outcome->complaint());
  return std::move(outcome->out);
}

Result<pid_t> spawn(const Command& command, const Path& log) {
  const Descriptor file(open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644));
  if (!file) return system_failure("open " + log.string());
  return start(command, file, file);
}

Result<Child> Child::start(const Command& command) {
  auto in = make_pipe();
  auto out = make_pipe();
  CW_TRY(in);
  CW_TRY(out);
  const auto program = program_of(command);
  CW_TRY(program);
  auto tied = command;
  tied.words.front() = *program;
  tied.words = Words{"setpriv", "--pdeathsig=TERM", "--"} + tied.words;
  const auto id = os::start(tied, out->write, out->write, in->read);
  CW_TRY(id);
  return Child(*id, std::move(in->write), std::move(out->read));
}

Child::Child(pid_t id, Descriptor input, Descriptor output)
    : id_(id), input_(std::move(input)), output_(std::move(output)) {}

Child::Child(Child&& other) noexcept
    : id_(std::exchange(other.id_, 0)),
      input_(std::move(other.input_)),
      output_(std::move(other.output_)),
      unread_(std::move(other.unread_)) {}

Child::~Child() {
  if (id_ == 0) return;
  kill(-id_, SIGTERM);
  wait();
}

std::optional<std::string> Child::next_line() {
  while (unread_.find('\n') == std::string::npos && read_some(output_, unread_)) {
  }
  if (unread_.empty()) return std::nullopt;
  auto line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

int Child::wait() {
  input_.close();
  return wait_for(std::exchange(id_, 0));
}

std::optional<int> reap_if_ended(pid_t child) {
  int status = 0;
  if (waitpid(child, &status, WNOHANG) == 0) return std::nullopt;
  return shell_status(status);
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return shell_status(status);
}

Error become(const Command& command) {
  const auto program = program_of(command);
  if (!program) return program.error();
  auto [words, environment, input] = command;
  execve(program->c_str(), pointers_to(words).data(), pointers_to(environment).data());
  return system_failure("start " + program->string()).value();
}

std::optional<Path> find_program(std::string_view name) {
  const auto search = variable("PATH").value_or("") + ":/usr/sbin:/usr/bin:/sbin:/bin:/usr/libexec";
  for (const auto& directory : text::words(search, ":")) {
    auto path = Path(directory) / name;
    if (path.is_absolute() && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

Words current_environment() {
  Words environment;
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
  return environment;
}

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

bool wait_until(Duration timeout, const std::function<bool()>& done) {
  const auto deadline = Clock::now() + std::chrono::seconds(timeout.seconds);
  for (milliseconds pause(5); !done(); pause = std::min(pause * 3 / 2, milliseconds(100))) {
    if (Clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

}  // namespace cw::os
