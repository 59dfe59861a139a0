#pragma once

#include <functional>
#include <string>
#include <vector>

#include "guide/example.h"
#include "guide/facts.h"
#include "report/page.h"

/// How the pages name amounts and things.
namespace cw::guide {

using report::Cells;
using report::code;
using report::link;
using report::Markdown;
using report::markup;

/// "500 GiB" or "7,680 MiB": for what a request is held to.
std::string exact_size(std::int64_t mib);

/// "11.8 TiB": for what is only described. Empty if it is zero.
std::string rough_size(std::int64_t mib);

/// "141 GB", in the unit that its maker uses. Empty if it is zero, as are the next.
std::string part_size(Bytes size);

/// "900 GB/s", "4.8 TB/s".
std::string byte_rate(DataRate rate);

/// "2 × 25 Gb/s".
std::string cabling(const Link& link);

/// "2 days", "1 hour 30 minutes", "no limit".
std::string spoken(Duration time);

/// "2 nodes, 256 CPUs and 1,000 GiB of memory for 1 hour".
std::string spoken(const Promise& promise);

/// "requeued".
std::string_view spoken(PreemptMode mode);

std::string_view spoken(NetworkType type);

/// "InfiniBand", "Ethernet (management)".
std::string network_name(const Network& network);

/// "AMD EPYC 7543", or empty if the model is not known.
std::string cpu_name(const Processors& cpu);

/// "Zen 3", "Emerald Rapids", or empty.
std::string generation(const Processors& cpu);

/// "NVIDIA H200"; failing that its type; failing that "GPU".
std::string gpu_name(const Gpus& gpus);

/// "8 × NVIDIA H200", or "8 GPUs" if no more is known.
std::string so_many(std::int64_t count, const Gpus& gpus);

/// The same for all the GPUs of a node; empty if it has none.
std::string gpus_in(const NodeClass& nodes);

/// The hosts as a range, cut short if that is long.
std::string host_range(const std::vector<std::string>& hosts);

/// "`a`, `b` and `c`", for a sentence.
Markdown names(const std::vector<std::string>& items, std::string_view conjunction = "and");

/// "`a`, `b`, `c`", for a table.
Markdown listed(const std::vector<std::string>& items);

std::vector<std::string> class_names(const std::vector<const NodeClass*>& classes);
std::vector<const NodeClass*> classes_in(const std::vector<Share>& shares);

/// The site's description of something as a sentence, with a full stop.
Markdown sentence(std::string_view description);

/// Where to ask for help, as a link; or "the cluster's administrators".
Markdown support_contact(const Facts& facts);

/// "write to", "go to" or "ask", to stand before `support_contact`.
std::string_view contact_verb(const Facts& facts);

/// The portal's web address or, failing that, its hosts. Empty if there is none.
Markdown portal_address(const Facts& facts);

/// The partitions that preempt this one.
Markdown preemptors(const Queue& queue);

/// What a job needs to enter the partition: "the Unix group `a` and the account `b`". Empty if it
/// is open to all.
Markdown entry_conditions(const Access& access);

/// The limits among a QOS's or an association's settings: "at most 8 GPUs per job".
std::vector<Markdown> limit_phrases(const Settings& settings);

/// Rows of a table, in which things with the same cells share a row that starts with their names.
class Grouped {
 public:
  /// A thing with no cells gets no row.
  void add(const std::string& name, Cells cells);
  [[nodiscard]] std::vector<Cells> rows() const;

 private:
  struct Group {
    Cells cells;
    std::vector<std::string> names;
  };

  std::vector<Group> groups_;
};

/// The node classes, grouped.
std::vector<Cells> by_class(const Facts& facts,
                            const std::function<Cells(const NodeClass&)>& cells);

}  // namespace cw::guide
