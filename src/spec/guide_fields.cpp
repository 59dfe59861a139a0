#include <algorithm>

#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

bool is_web_address(std::string_view text) {
  return (text.starts_with("https://") || text.starts_with("http://")) && !text.ends_with("//") &&
         text::made_of(text, "-._~:/?#[]@!$&'()*+,;=%");
}

bool is_mail_address(std::string_view text) {
  const auto halves = text::split(text, '@');
  return halves.size() == 2 && std::ranges::all_of(halves, [](const std::string& half) {
           return !half.empty() && text::made_of(half, "-._+");
         });
}

Parsed<std::string> parse_web_address(const std::string& text) {
  if (is_web_address(text)) return text;
  return mistake("bad-value", text::quote(text) + " is not a web address",
                 "start it with https://, and write a space as %20");
}

Parsed<std::string> parse_contact(const std::string& text) {
  if (is_web_address(text) || is_mail_address(text)) return text;
  return mistake("bad-value", text::quote(text) + " is neither a mail address nor a web address",
                 "write one address here, and anything more under pages.support");
}

Parsed<std::string> parse_driver(const std::string& text) {
  const auto fields = text::split(text, '.');
  const auto is_number = [](const std::string& field) {
    return text::whole_number(field).has_value();
  };
  if (std::ranges::all_of(fields, is_number) && fields.front().size() == 3) return text;
  return mistake("bad-value", text::quote(text) + " is not the version of an NVIDIA driver",
                 "write what nvidia-smi shows as 'Driver Version', such as 570.86.15");
}

Codec<GuidePages> page_fields() {
  using P = GuidePages;
  const auto text = lines("Markdown");
  return Record<P>("guide pages")
      .field("overview", &P::overview, text, "For the first page.")
      .field("access", &P::access, text, "For \"Accounts and logging in\".")
      .field("hardware", &P::hardware, text, "For \"Hardware\".")
      .field("storage", &P::storage, text, "For \"Storage\".")
      .field("software", &P::software, text, "For \"Software\".")
      .field("network", &P::network, text, "For \"Networks and MPI\".")
      .field("charges", &P::charges, text, "For \"Allocations and charges\".")
      .field("partitions", &P::partitions, text, "For \"Partitions and limits\".")
      .field("queue", &P::queue, text, "For \"Queue policy\".")
      .field("jobs", &P::jobs, text, "For \"Job scripts\".")
      .field("interactive", &P::interactive, text, "For \"Interactive sessions\".")
      .field("monitoring", &P::monitoring, text, "For \"Querying nodes and jobs\".")
      .field("compiling", &P::compiling, text, "For \"Compiling\".")
      .field("performance", &P::performance, text, "For \"Performance\".")
      .field("support", &P::support, text, "For \"Support\".")
      .codec();
}

}  // namespace

Codec<GuideText> guide_fields() {
  using G = GuideText;
  const auto text = lines("Markdown");
  return Record<G>("guide")
      .field("title", &G::title, prose(), "The cluster's name as people write it.")
      .field("account", &G::account, text, "How to get an account.")
      .field("login", &G::login, text, "Which credentials to log in with, and from where.")
      .field("login_name", &G::login_name, name(),
             "What stands for the user's name in the `ssh` line, such as `NETID`.")
      .field("portal", &G::portal, scalar<std::string>({.title = "web address"}, parse_web_address),
             "Where the web portal is.")
      .field("support", &G::support,
             scalar<std::string>({.title = "mail or web address"}, parse_contact),
             "Where to ask for help.")
      .field("support_details", &G::support_details, list_of(prose()),
             "What a request for help must hold, beyond what every site needs.")
      .field("maintenance", &G::maintenance, text,
             "When the cluster is down, and with what notice.")
      .field("compilers", &G::compilers, text, "Which compilers and MPI there are, and where.")
      .field("mpi_launcher", &G::mpi_launcher,
             choice<MpiLauncher>({{"srun", MpiLauncher::srun}, {"mpirun", MpiLauncher::mpirun}}),
             "What starts MPI programs in the job scripts. `mpirun` is Open MPI's.")
      .by_default("srun")
      .field("gpu_toolkit", &G::gpu_toolkit, text, "Where the CUDA or ROCm toolkit comes from.")
      .field("nvidia_driver", &G::nvidia_driver,
             scalar<std::string>({.title = "version"}, parse_driver),
             "Such as `570.86.15`. The guide derives the newest CUDA that it runs.")
      .field("pages", &G::pages, page_fields(),
             "The site's own text, which follows the opening of each page.")
      .codec();
}

}  // namespace cw::spec
