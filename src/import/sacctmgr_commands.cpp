// sacctmgr's commands, one a line or in a shell script, played in order against an empty database.
#include "import/database.h"
#include "import/shell_flow.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;

struct Command {
  int line = 0;
  std::string verb;    ///< "add", "modify" or "delete".
  std::string entity;  ///< "qos", "account", "user", "cluster" or "coordinator".
  std::map<std::string, Names> where;
  std::vector<Option> options;

  [[nodiscard]] Names listed(const std::string& key) const {
    const auto found = where.find(key);
    return found == where.end() ? Names{} : found->second;
  }

  /// Whether the command has no condition on `key`, or one that `value` meets.
  [[nodiscard]] bool admits(const std::string& key, std::string_view value) const {
    const auto found = where.find(key);
    return found == where.end() || std::ranges::any_of(found->second, [&](const std::string& each) {
             return text::equal_ignoring_case(each, value);
           });
  }
};

/// What `word` means or abbreviates; each row is a meaning and then its synonyms.
std::string meaning_of(const std::string& word, std::initializer_list<std::string_view> rows) {
  for (const auto row : rows) {
    const auto spellings = text::words(row);
    const auto fits = [&](const std::string& spelling) {
      return word.size() > 2 && spelling.starts_with(text::lower(word));
    };
    if (std::ranges::any_of(spellings, fits)) return spellings.front();
  }
  return {};
}

/// The words after "sacctmgr", less its flags. A line may also be as typed at sacctmgr's own
/// prompt.
Names sacctmgr_words(Names words) {
  const auto program = std::ranges::find_if(words, [](const std::string& word) {
    return word.ends_with("sacctmgr") || word == "sacctmgr:";
  });
  if (program != words.end()) words.erase(words.begin(), program + 1);
  std::erase_if(words, [](const std::string& word) { return word.starts_with('-'); });
  return words;
}

void add_argument(const std::string& word, bool setting, Command& command) {
  const auto scope = command.entity == "qos" ? slurm::Scope::qos : slurm::Scope::association;
  auto option = in_full(scope, read_option(word).value_or(Option{"Name", word}));
  if (text::lower(option.key) == command.entity ||
      (option.key == "User" && command.entity == "coordinator"))
    option.key = "Name";
  const bool selects = contains({"Name", "Account", "Cluster", "Partition"}, option.key);
  if (selects || !setting) {
    std::ranges::move(text::split(option.value, ','),
                      std::back_inserter(command.where[option.key]));
  } else {
    command.options.push_back(std::move(option));
  }
}

/// Its verb or entity is empty if the words are no command that we know.
Command command_of(const text::ShellCommand& shell) {
  std::vector<std::string> typed;
  for (const auto& word : shell) typed.push_back(word.text);
  const auto words = sacctmgr_words(typed);
  if (words.size() < 2) return {shell.front().line};
  Command command{
      shell.front().line,
      meaning_of(words[0], {"add create", "modify update", "delete remove", "show list"}),
      meaning_of(words[1], {"qos", "account accounts acct", "user users", "cluster clusters",
                            "coordinator coordinators"})};
  bool setting = command.verb == "add";
  for (std::size_t i = 2; i < words.size(); ++i) {
    const auto word = text::lower(words[i]);
    if (word == "set" || word == "where") {
      setting = word == "set" || command.verb == "add";
    } else {
      add_argument(words[i], setting, command);
    }
  }
  if (command.entity == "cluster") command.where["Cluster"] = command.listed("Name");
  return command;
}

/// The calls in an accounting.sh of our own rendering, as plain commands on the same lines.
std::string unwrapped(std::string_view script) {
  std::string out;
  bool in_phase = false;
  for (const auto& line :
       text::split(text::replace_all(script, " Cluster=\"$cluster\"", ""), '\n')) {
    const auto words = text::words(line);
    in_phase = line == "before() {" || line == "after() {" || (in_phase && line != "}");
    if (!in_phase || words.size() < 3 || line.starts_with("  add cluster ")) {
      out += '\n';
    } else if (words[0] == "add_users") {
      out += fmt::format("add user Account={} {}\n", words[1],
                         text::join({words.begin() + 2, words.end()}, ","));
    } else if (words[0] == "add_to_partition") {
      out += fmt::format("add user Account={} Partition={} {}\n", words[1], words[2], words.back());
    } else if (words[0] == "add_coordinator") {
      out += fmt::format("add coordinator Account={} {}\n", words[1], words[2]);
    } else {
      out += words[0] == "add" || words[0] == "modify" ? line + '\n' : "\n";
    }
  }
  return out;
}

/// A command that names nothing is for everything.
Names named_or_all(const Command& command, const std::map<std::string, Settings>& records) {
  auto names = command.listed("Name");
  if (names.empty()) {
    for (const auto& [name, settings] : records) names.push_back(name);
  }
  std::erase(names, "");
  return names;
}

/// "the deletion of QOS 'hi'".
std::string deed(const Command& command) {
  const auto* kind = command.verb == "add" ? "addition of" : "deletion of";
  auto names = command.listed("Name");
  for (auto& name : names) name = text::quote(name);
  return fmt::format("the {} {}{}{}", command.verb == "modify" ? "change to" : kind,
                     names.empty() ? "each " : "", command.entity == "qos" ? "QOS" : command.entity,
                     names.empty() ? "" : " " + text::series(names));
}

class Player {
 public:
  Player(const Source& source, Database& database, Notes& notes)
      : source_(&source), database_(&database), notes_(&notes) {
    // Every database starts with these.
    database.set_qos(std::string(normal_qos), {});
    database.set_account("root", {});
    database.set_association({"root", "root"}, {});
    for (const auto& [key, settings] : database.associations) {
      if (!key.user.empty()) users_in_[key.account].push_back(key.user);
    }
  }

  void play(const Command& command) {
    if (command.entity == "cluster") {
      if (command.verb != "delete") database_->set_account("root", command.options);
    } else if (command.entity == "coordinator") {
      const Option change{"Coordinators", text::join(command.listed("Name"), ","),
                          command.verb == "add" ? Option::Action::add : Option::Action::remove};
      for (const auto& account : command.listed("Account"))
        database_->set_account(account, {change});
    } else if (command.verb == "add") {
      for (const auto& name : command.listed("Name")) add(command, name);
    } else if (has_plain_conditions(command) && !change(command)) {
      skip(command, fmt::format("no {} that was added before fits this command", command.entity));
    }
  }

  /// What adds on a condition most often only asks whether the thing is there already. What would
  /// take away or replace on one is not played.
  void play(const Command& command, Reach reach) {
    if (reach == Reach::never) {
      skip(command, deed(command) + " is skipped, since the script never comes to it");
    } else if (reach == Reach::conditional && command.verb == "add") {
      note("import-assumption", command,
           deed(command) + " has a condition, which is taken to hold");
      play(command);
    } else if (reach == Reach::conditional ||
               (reach != Reach::certain && command.verb == "delete")) {
      skip(command, deed(command) + " is skipped, since it runs only on a condition");
    } else {
      play(command);
    }
  }

  void skip(const Command& command, std::string why) {
    note("not-imported", command, std::move(why));
  }

 private:
  /// A function that is called again, or a line of several commands, would repeat itself.
  void note(Code code, const Command& command, std::string why) {
    if (!said_.emplace(command.line, why).second) return;
    notes_->add(code, {source_->path, command.line}, std::move(why),
                "import the output of 'sacctmgr dump' and 'sacctmgr -P show qos' instead");
  }

  /// Adding what is there already changes nothing.
  void add(const Command& command, const std::string& name) {
    if (command.entity == "user") {
      add_user(command, name);
    } else if (command.entity == "qos") {
      if (!database_->qos.contains(text::lower(name))) database_->set_qos(name, command.options);
      database_->lists_qos = true;
    } else if (!database_->associations.contains({text::lower(name)})) {
      database_->set_account(name, command.options);
    }
  }

  void add_user(const Command& command, const std::string& name) {
    auto accounts = command.listed("Account");
    const auto preferred = std::ranges::find(command.options, "DefaultAccount", &Option::key);
    if (accounts.empty() && preferred != command.options.end()) accounts = {preferred->value};
    if (accounts.empty())
      skip(command, fmt::format("{} is added with no account", text::quote(name)));
    auto partitions = command.listed("Partition");
    if (partitions.empty()) partitions.emplace_back();
    for (const auto& account : accounts) {
      for (const auto& partition : partitions) {
        if (database_->associations.size() > limits::associations) return;
        const AssociationKey key{text::lower(account), name, partition};
        if (database_->associations.contains(key)) continue;
        database_->set_association(key, command.options);
        users_in_[key.account].push_back(name);
      }
    }
  }

  bool has_plain_conditions(const Command& command) {
    const auto odd = std::ranges::find_if(command.where, [](const auto& condition) {
      return !contains({"Name", "Account", "Cluster", "Partition"}, condition.first);
    });
    if (odd != command.where.end())
      skip(command, fmt::format("a condition on {} is not followed", text::quote(odd->first)));
    return odd == command.where.end();
  }

  /// Modifies or deletes, and returns whether anything fitted.
  bool change(const Command& command) {
    if (command.entity == "user") return change_users(command);
    const bool is_qos = command.entity == "qos";
    const auto& records = is_qos ? database_->qos : database_->accounts;
    bool fitted = false;
    for (const auto& given : named_or_all(command, records)) {
      const auto name = text::lower(given);
      if (!records.contains(name)) continue;
      fitted = true;
      if (command.verb == "modify") {
        is_qos ? database_->set_qos(name, command.options)
               : database_->set_account(name, command.options);
        continue;
      }
      is_qos ? database_->delete_qos(name) : database_->delete_account(name);
    }
    return fitted;
  }

  /// A script may have a command for each account, so one that names no user does not try all.
  Names users_meant_by(const Command& command) {
    if (command.where.contains("Name") || !command.where.contains("Account"))
      return named_or_all(command, database_->users);
    std::set<std::string> users;
    for (const auto& account : command.listed("Account")) {
      const auto& some = users_in_[text::lower(account)];
      users.insert(some.begin(), some.end());
    }
    return {users.begin(), users.end()};
  }

  bool change_users(const Command& command) {
    const auto& all = database_->associations;
    std::vector<AssociationKey> keys;
    for (const auto& user : users_meant_by(command)) {
      for (auto each = all.lower_bound({.user = user});
           each != all.end() && each->first.user == user; ++each) {
        const auto& key = each->first;
        if (command.admits("Account", key.account) && command.admits("Partition", key.partition))
          keys.push_back(key);
      }
    }
    for (const auto& key : keys) {
      if (command.verb == "modify") {
        database_->set_association(key, command.options);
      } else {
        database_->delete_association(key);
      }
    }
    return !keys.empty();
  }

  const Source* source_;
  Database* database_;
  Notes* notes_;
  std::set<std::pair<int, std::string>> said_;
  std::map<std::string, Names> users_in_;  ///< By account, all who have ever been in it.
};

bool needs_shell(const text::ShellCommand& shell) {
  return std::ranges::any_of(shell, &text::ShellWord::expands);
}

bool is_known(const Command& command) {
  return !command.verb.empty() && command.verb != "show" && !command.entity.empty();
}

/// What cannot change the database, whatever its words.
bool is_scaffolding(const text::ShellCommand& shell) {
  static const auto programs = text::words(
      "set echo printf true : sleep yes quit cd export local readonly shift trap read grep wc [ [[ "
      "]] test");
  const auto& first = shell.front().text;
  return contains(programs, first) || (shell.size() == 1 && first.find('=') != std::string::npos);
}

bool succeeds(const text::ShellCommand& shell) {
  return contains({"echo", "printf", "true", "sleep", "cd"}, shell.front().text) ||
         is_known(command_of(shell));
}

}  // namespace

bool read_commands(const Source& source, Database& database, Notes& notes) {
  const bool is_ours =
      source.text.substr(0, 300).find("Written by Clusterwright") != std::string::npos;
  auto steps = steps_of(is_ours ? unwrapped(source.text) : source.text, succeeds);
  std::erase_if(steps, [](const Step& step) { return is_scaffolding(step.command); });
  std::vector<Command> commands;
  std::set<std::string> clusters;
  for (const auto& step : steps) {
    commands.push_back(command_of(step.command));
    if (needs_shell(step.command)) continue;
    for (const auto& name : commands.back().listed("Cluster")) clusters.insert(text::lower(name));
  }
  if (std::ranges::none_of(commands, is_known)) return is_ours;

  const auto cluster = choose_cluster(clusters, database, source, notes);
  Player player(source, database, notes);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const auto& command = commands[i];
    const auto& step = steps[i];
    if (command.verb == "show" || (step.is_test && !is_known(command))) continue;
    if (is_known(command) ? needs_shell(step.command) : step.command.front().expands) {
      player.skip(command, "this command needs a shell to fill in its variables");
    } else if (!is_known(command)) {
      player.skip(command,
                  "this is not a command about a QOS, an account, a user or a coordinator");
    } else if (command.listed("Cluster").empty() || command.admits("Cluster", cluster)) {
      player.play(command, step.reach);
    }
  }
  return true;
}

}  // namespace cw::import
