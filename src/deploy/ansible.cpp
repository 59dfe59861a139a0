#include "deploy/ansible.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>

#include "hostlist/hostlist.h"
#include "os/child.h"
#include "os/output_directory.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

using Json = nlohmann::json;
using os::Words;
using os::operator+;

std::string reason_in(const Json& result) {
  for (const char* key : {"stderr", "msg", "censored"}) {
    const auto value = result.is_object() ? result.value(key, Json()) : Json();
    if (value.is_string() && !text::trim(value.get<std::string>()).empty())
      return text::join(text::words(value.get<std::string>(), "\r\n"), "; ");
  }
  return "it failed";
}

Words command_line(const Workplace& at, const Play& play, const os::Path& directory) {
  Json values{{"cluster_state", at.state},
              {"cluster_program", at.builds.own.program.path},
              {"cluster_plugin", at.builds.own.plugin.path},
              {"ansible_user", at.reach.user},
              {"ansible_ssh_common_args", shell_line(at.reach.ssh_options())}};
  for (const auto& [key, value] : play.values) values[key] = Json::parse(value);
  Words words{"ansible-playbook", directory / play.playbook,
              "--limit=@" + (directory / "limit").string(), "--extra-vars=" + values.dump()};
  if (play.due == nullptr) return words;
  Names tags;
  for (const auto& [part, hosts] : *play.due) tags.emplace_back(name_of(part));
  return words + Words{"--tags=" + text::join(tags, ",")};
}

Words environment(const os::Path& directory) {
  auto all = os::current_environment();
  // Its lines are read here, and it runs only in a UTF-8 locale.
  const Words ours{"ANSIBLE_CONFIG=" + (directory / "ansible.cfg").string(),
                   "ANSIBLE_INVENTORY=" + (directory / "inventory.ini").string(),
                   "ANSIBLE_STDOUT_CALLBACK=default",
                   "ANSIBLE_CALLBACK_RESULT_FORMAT=json",
                   "ANSIBLE_VERBOSITY=0",
                   "ANSIBLE_FORCE_COLOR=0",
                   "ANSIBLE_NOCOWS=1",
                   "LC_ALL=C.UTF-8",
                   "PYTHONUNBUFFERED=1"};
  for (const auto& entry : ours) {
    std::erase_if(all, [name = entry.substr(0, entry.find('=') + 1)](const std::string& other) {
      return other.starts_with(name);
    });
  }
  return all + ours;
}

/// "storage: Mount the file systems", from "TASK [storage : Mount the file systems] ****".
std::string task_in(std::string_view line) {
  constexpr std::string_view start = "TASK [";
  if (!line.starts_with(start)) return "";
  return text::replace_all(line.substr(start.size(), line.rfind(']') - start.size()), " : ", ": ");
}

}  // namespace

std::optional<Remark> failure_in(std::string_view line) {
  const auto open = line.find('[');
  const auto arrow = line.find(" => {");
  if (!(line.starts_with("fatal: [") || line.starts_with("failed: [")) ||
      arrow == std::string_view::npos)
    return std::nullopt;
  const auto host = line.substr(open + 1, line.find_first_of("] ", open) - open - 1);
  return Remark{reason_in(Json::parse(line.substr(arrow + 4), nullptr, false)),
                {std::string(host)}};
}

Result<std::vector<Remark>> run_playbook(const Workplace& at, const Play& play) {
  if (!os::find_program("ansible-playbook"))
    return failure("ansible-playbook is not installed (package ansible-core)");
  auto tree = with_playbook(at.blueprint, play.due);
  tree["ansible/limit"] = {text::join(play.hosts, "\n") + '\n'};
  CW_TRY(os::write_tree(at.state / "tree", tree));

  const auto log_path = at.state / "ansible.log";
  const os::Descriptor log(open(log_path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
  if (!log) return os::system_failure("open " + log_path.string());
  const auto directory = at.state / "tree/ansible";
  at.progress(fmt::format("running {} on {}; its log is {}", play.playbook,
                          text::count(std::ssize(play.hosts), "host"), log_path.string()));
  auto ansible = os::Child::start({command_line(at, play, directory), environment(directory)});
  CW_TRY(ansible);

  std::vector<Remark> failures;
  std::string task;
  std::string last;
  while (const auto line = ansible->next_line()) {
    CW_TRY(os::write_all(log, *line + '\n', log_path.native()));
    if (const auto name = task_in(*line); !name.empty()) at.progress(task = name);
    if (line->starts_with("ERROR") || last.empty()) last = *line;
    if (auto failed = failure_in(*line)) {
      failed->text = fmt::format("{}: {}", task, failed->text);
      const auto same = std::ranges::find(failures, failed->text, &Remark::text);
      if (same == failures.end()) {
        failures.push_back(std::move(*failed));
      } else if (!contains(same->hosts, failed->hosts.front())) {
        same->hosts.push_back(failed->hosts.front());
      }
    }
  }
  for (auto& failed : failures) std::ranges::sort(failed.hosts, hostlist::precedes);
  if (ansible->wait() != 0 && failures.empty())
    return failure("ansible-playbook stopped: {}; see {}", last, log_path.string());
  return failures;
}

}  // namespace cw::deploy
