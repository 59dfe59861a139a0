#include "guide/pages/pages.h"
#include "guide/wording.h"

namespace cw::guide {
namespace {

void what_to_include(Chapter& page, const Facts& facts) {
  const auto& login_name = facts.text.login_name;
  std::vector<Markdown> details{
      login_name.empty() ? markup("Your user name on {}.", facts.title)
                         : markup("Your user name on {} (your {}).", facts.title, login_name),
      markup("The ID of each job concerned. `sbatch` prints it, and `squeue` lists it."),
      "The job script or the exact command, and the directory that you ran it in.",
      "The whole error message, as text, and the path of the job's output file.",
      "What you expected, and whether it has worked before."};
  for (const auto& detail : facts.text.support_details) details.push_back(sentence(detail));
  page.section("What to put in a request");
  page.bullets(details);
  page.say("Never send a password or a private key.");
}

}  // namespace

void write_support(Chapter& page, const Facts& facts) {
  page.say(
      "For help, {} {}. If your question is why a job has not started, [Slurm may already have the "
      "answer](queue.md#why-a-job-waits).",
      contact_verb(facts), support_contact(facts));
  page.prose(facts.text.pages.support);
  what_to_include(page, facts);

  page.section("Maintenance");
  page.prose(facts.text.maintenance);
  page.say(
      "When nodes are reserved for maintenance, a job starts only if its time limit ends before "
      "the reservation begins. A shorter `--time` may let yours in. To see any reservations:");
  page.query("scontrol show reservations");
}

}  // namespace cw::guide
