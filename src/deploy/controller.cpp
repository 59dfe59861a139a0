#include "deploy/controller.h"

#include <unistd.h>

#include "generate/quoting.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

/// With the directory as $1, and who asks as $2.
constexpr const char* lock_script = R"sh(
install -d -m 700 "$1" && exec 9>>"$1/lock" || exit
flock --wait 5 9 || { echo "another deploy is running: $(cat "$1/lock")"; exit 1; }
echo "$2, since $(date '+%F %T')" >"$1/lock"
echo locked
exec cat
)sh";

/// It holds N.yaml, N.before with the number that N took over from, and `current`.
std::string in_releases(const Reach& reach, const std::string& script) {
  return fmt::format("set -e\ncd {}/releases\ncurrent=$(cat current 2>/dev/null || true)\n{}",
                     reach.state, script);
}

constexpr const char* keep_new_release = R"sh(
if cmp -s new "$current.yaml"; then
  rm new
else
  next=$(($(find . -name '*.yaml' | wc -l) + 1))
  echo "$current" >$next.before
  mv new $next.yaml
  echo $next >current
fi
cat current
)sh";

int number_in(std::string_view output) {
  return static_cast<int>(text::whole_number(output.substr(0, output.find('\n'))).value_or(0));
}

}  // namespace

Result<os::Child> take_lock(const Reach& reach, const std::string& controller) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  const auto who = fmt::format("process {} of {} on {}", getpid(),
                               os::variable("USER").value_or("a user"), machine.data());
  auto holder = reach.command(controller, {"sh", "-c", lock_script, "lock", reach.state, who})
                    .and_then(os::Child::start);
  CW_TRY(holder);
  std::string said;
  while (const auto line = holder->next_line()) {
    if (*line == "locked") return holder;
    said = text::trim(*line);
  }
  if (said.starts_with("another deploy")) return failure("{}", said);
  return failure("cannot reach the controller {}, through which every deploy works: {}", controller,
                 said);
}

Result<int> save_release(const Reach& reach, const std::string& controller,
                         const std::string& source) {
  const auto script =
      fmt::format("printf %s {} >new{}", generate::shell_string(source), keep_new_release);
  return reach
      .run(controller,
           fmt::format("mkdir -p {}/releases\n{}", reach.state, in_releases(reach, script)))
      .map(number_in);
}

Result<Release> find_release(const Reach& reach, const std::string& controller,
                             std::optional<int> number) {
  CW_TRY(reach.run(controller, "true"));
  const auto script = fmt::format("wanted={}\necho $wanted\ncat \"$wanted.yaml\"",
                                  number ? std::to_string(*number) : "$(cat $current.before)");
  const auto output = reach.run(controller, in_releases(reach, script));
  if (!output) {
    return failure("{} has no {} in {}/releases", controller,
                   number ? fmt::format("release {}", *number) : "earlier release", reach.state);
  }
  return Release{number_in(*output), output->substr(output->find('\n') + 1)};
}

Result<> make_current(const Reach& reach, const std::string& controller, int number) {
  CW_TRY(reach.run(controller, in_releases(reach, fmt::format("echo {} >current", number))));
  return {};
}

}  // namespace cw::deploy
