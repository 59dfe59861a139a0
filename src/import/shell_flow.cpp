#include "import/shell_flow.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "model/cluster.h"

namespace cw::import {
namespace {

using text::Joint;
using text::ShellCommand;

/// By the name of a function. The script's own are under the empty name.
using Bodies = std::map<std::string, std::vector<Step>>;

/// Follows the nesting of the shell's compound commands.
class Outliner {
 public:
  explicit Outliner(bool (*succeeds)(const ShellCommand&)) : succeeds_(succeeds) {}

  void add(ShellCommand command) {
    const auto first = command.front();
    if (first.subshells != subshells_ || first.joint != Joint::none) lone_word_.clear();
    for (; subshells_ > first.subshells; --subshells_) close();
    follow(first.joint);
    for (; subshells_ < first.subshells; ++subshells_) open(reach_);
    // "name ()" and a call look alike, once the parentheses have gone.
    if (first.text == "{" && !lone_word_.empty()) {
      bodies_[blocks_.back().function].pop_back();
      heading_ = lone_word_;
    }
    lone_word_.clear();
    previous_succeeds_ = false;
    while (!command.empty() && take_keyword(command)) {
    }
    if (command.empty()) return;
    if (command.size() == 1 && !bodies_.contains(command.front().text))
      lone_word_ = command.front().text;
    previous_succeeds_ = succeeds_(command);
    bodies_[blocks_.back().function].push_back({std::move(command), reach_, testing_});
  }

  Bodies bodies() && { return std::move(bodies_); }

 private:
  struct Block {
    std::string function;
    Reach reach = Reach::certain;
    bool is_case = false;
  };

  void follow(Joint joint) {
    if (joint == Joint::none) {
      reach_ = blocks_.back().reach;
    } else if (joint == Joint::on_failure || (joint == Joint::on_success && !previous_succeeds_)) {
      reach_ = Reach::conditional;
    }
  }

  void open(Reach reach, bool is_case = false) {
    const auto function = std::exchange(heading_, "");
    blocks_.push_back(function.empty() ? Block{blocks_.back().function, reach, is_case}
                                       : Block{function});
    bodies_.try_emplace(blocks_.back().function);
    reach_ = blocks_.back().reach;
  }

  void close() {
    if (blocks_.size() > 1) blocks_.pop_back();
    reach_ = blocks_.back().reach;
  }

  /// Takes a keyword, a function's heading or a pattern off the front, if one is there.
  bool take_keyword(ShellCommand& command) {
    const auto word = command.front().text;
    auto taken = command.begin() + 1;
    if (word == "if" || word == "while" || word == "until") {
      open(Reach::conditional);
      testing_ = true;
    } else if (word == "for" || word == "select" || word == "case") {
      open(Reach::conditional, word == "case");
      const auto in = std::ranges::find(command, "in", &text::ShellWord::text);
      taken = word == "case" && in != command.end() ? in + 1 : command.end();
    } else if (word == "then" || word == "do" || word == "else" || word == "elif") {
      testing_ = word == "elif";
    } else if (word == "fi" || word == "done" || word == "esac" || word == "}") {
      close();
    } else if (word == "{") {
      open(reach_);
    } else if (word == "function" && command.size() > 1) {
      name_function((taken++)->text);
    } else if (word.ends_with("()") || word.ends_with("(){")) {
      name_function(word);
    } else if (word != "!" && !(blocks_.back().is_case && word.ends_with(')'))) {
      return false;
    }
    command.erase(command.begin(), taken);
    return true;
  }

  void name_function(const std::string& word) {
    heading_ = word.substr(0, word.find('('));
    if (word.ends_with('{')) open(reach_);
  }

  bool (*succeeds_)(const ShellCommand&);
  Bodies bodies_{{"", {}}};
  std::vector<Block> blocks_{1};
  Reach reach_ = Reach::certain;
  int subshells_ = 0;
  bool testing_ = false;
  bool previous_succeeds_ = false;
  std::string heading_;  ///< The function whose body comes next.
  std::string lone_word_;
};

/// Puts each function's steps in place of its calls.
class Tracer {
 public:
  explicit Tracer(Bodies bodies) : bodies_(std::move(bodies)) {
    trace("", Reach::certain);
    for (const auto& [name, body] : bodies_) {
      if (!calls_.contains(name)) trace(name, Reach::never);
    }
  }

  std::vector<Step> steps() && { return std::move(steps_); }

 private:
  // These bound what a script of functions that call each other can cost.
  static constexpr int most_calls = 32;
  static constexpr std::size_t deepest = 32;

  void trace(const std::string& function, Reach outer) {
    if (contains(open_, function) || open_.size() > deepest || ++calls_[function] > most_calls)
      return;
    open_.push_back(function);
    for (auto step : bodies_.at(function)) {
      const auto& program = step.command.front().text;
      const auto own = step.reach;
      step.reach = std::max({own, outer, ended_});
      if (!program.empty() && bodies_.contains(program)) {
        trace(program, step.reach);
      } else if (program == "return") {
        outer = std::max(outer, after_leaving(step.command, own));
      } else if (program == "exit" && step.command.front().subshells == 0) {
        ended_ = std::max(ended_, after_leaving(step.command, step.reach));
      } else {
        steps_.push_back(std::move(step));
      }
    }
    open_.pop_back();
  }

  /// A script that leaves with an error is taken not to.
  static Reach after_leaving(const ShellCommand& command, Reach reach) {
    if (reach == Reach::certain) return Reach::never;
    const bool content = command.size() == 1 || command[1].text == "0";
    return content && reach != Reach::never ? Reach::unless_ended : Reach::certain;
  }

  Bodies bodies_;
  std::map<std::string, int> calls_;
  std::vector<std::string> open_;
  Reach ended_ = Reach::certain;
  std::vector<Step> steps_;
};

}  // namespace

std::vector<Step> steps_of(std::string_view script, bool (*succeeds)(const ShellCommand&)) {
  Outliner outliner(succeeds);
  for (auto& command : text::shell_commands(script)) outliner.add(std::move(command));
  return Tracer(std::move(outliner).bodies()).steps();
}

}  // namespace cw::import
