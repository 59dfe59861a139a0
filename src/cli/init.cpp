#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "spec/describe.h"
#include "spec/spec.h"
#include "text/prose.h"
#include "text/shell.h"
#include "text/text.h"

namespace cw::cli {
namespace {

struct InitArguments : Arguments {
  std::string name;
};

Result<Exit> run_init(const InitArguments& arguments) {
  const auto name = arguments.name.empty() ? "mycluster" : arguments.name;
  const auto content = spec::starter_file(name);
  if (!text::made_of(name, "_-") || spec::Spec(content).diagnostics.has_errors()) {
    return failure(
        "--name: {} cannot be a cluster's name; use up to 32 letters, digits, '_' and '-'",
        text::quote(name));
  }
  const auto file = arguments.output.empty() ? "cluster.yaml" : arguments.output;
  if (file == "-") {
    print(arguments.json ? deliver::text_of({{"file", nullptr}, {"text", content}}) : content);
    return Exit::well;
  }
  if (os::exists(file))
    return failure("{} exists already; remove it, or give another name", text::printable(file));
  CW_TRY(os::create_file(file, content));
  if (arguments.json) {
    print_json({{"file", file}});
  } else {
    print(fmt::format("Wrote {0}. Edit it, then run: clusterwright check {1}\n",
                      text::printable(file), text::printable(text::shell_word(file))));
  }
  return Exit::well;
}

}  // namespace

void declare_init(Command parent) {
  auto [command, options] = parent.add("init", run_init, "Write a small cluster file to start from",
                                       "init mycluster.yaml --name mycluster");
  command.option("FILE,-o,--output", options.output,
                 "A file that does not exist yet, or - to print it [cluster.yaml]");
  command.option("--name", options.name, "The cluster's name [mycluster]");
}

}  // namespace cw::cli
