#pragma once

#include <string>
#include <vector>

#include "spec/codec.h"
#include "units/date.h"

/// Codecs for the kinds of value that many fields share.
namespace cw::spec {

/// Free text. Line breaks become spaces.
Codec<std::string> prose();

/// Text that keeps its lines.
Codec<std::string> lines(const char* title);

/// Letters, digits, `_`, `-` and `.`: safe as it stands in every file and command that we write.
Codec<std::string> name();

/// A name that Slurm's database keeps in lower case: a cluster, an account or a QOS.
Codec<std::string> database_name();

/// A name that may also hold `+`, as in `gpu+`.
Codec<std::string> partition_name();

/// A user or a Unix group. One that a directory keeps may end in `@DOMAIN`.
Codec<std::string> login_name();

/// A node's feature. Sites put `:`, `=` and `+` in them.
Codec<std::string> feature();

/// Whether these codecs take the text as it stands.
bool is_name(std::string_view text);
bool is_login_name(std::string_view text);
bool is_feature(std::string_view text);

Codec<std::string> absolute_path();
Codec<std::string> dns_name();

/// A list of `item`, or one scalar that holds several with commas or spaces between them.
Codec<std::vector<std::string>> names(const Codec<std::string>& item = name());

/// Host ranges, expanded.
Codec<std::vector<std::string>> hosts();

/// Keys and values in that program's own words. A list is joined with commas.
Codec<Settings> settings(const std::string& program = "Slurm",
                         const std::string& example = "KillWait: 60");

Codec<bool> flag();
Codec<int> integer(int minimum, int maximum);
Codec<double> number();
Codec<Bytes> bytes();
Codec<DataRate> data_rate();
Codec<Duration> duration();
Codec<Duration> finite_duration();
Codec<Date> date();
Codec<Ipv4> address();
Codec<Subnet> subnet();

/// The index of `text` among `choices`, without regard to case.
Parsed<std::size_t> choose(std::string_view text, const std::vector<std::string>& choices);

template <class T>
Codec<T> choice(const std::vector<std::pair<std::string, T>>& options) {
  Shape shape{.title = "choice"};
  for (const auto& option : options) shape.choices.push_back(option.first);
  return scalar<T>(shape, [options, choices = shape.choices](std::string_view text) {
    return choose(text, choices).map([&](std::size_t index) { return options[index].second; });
  });
}

/// A choice among words, which is kept as the word.
Codec<std::string> one_of(const std::vector<std::string>& words);

/// "2 x EPYC 7543", with the count absent if the text has none.
struct Multiple {
  std::optional<int> count;
  std::string what;
};
Multiple split_multiple(std::string_view text);

}  // namespace cw::spec
