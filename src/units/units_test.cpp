#include <gtest/gtest.h>

#include "units/address.h"
#include "units/duration.h"
#include "units/quantity.h"

namespace cw {
namespace {

TEST(Bytes, GigabytesAreNotGibibytes) {
  EXPECT_EQ(parse_bytes("500 GiB")->mib(), 512000);
  EXPECT_EQ(parse_bytes("500 GB")->mib(), 476837);
}

TEST(Bytes, TakesWhatPeopleType) {
  for (const auto* text :
       {"1.5 TiB", "1,5 TiB", "1536GiB", "1536 gib", "1_536 GIB", "1572864 MiB"}) {
    EXPECT_EQ(parse_bytes(text).value_or(Bytes{}), Bytes::from_gib(1536)) << text;
  }
}

TEST(Bytes, RefusesWhatIsAmbiguous) {
  EXPECT_EQ(parse_bytes("500").error().code.name(), "missing-unit");
  EXPECT_EQ(parse_bytes("500G").error().fix,
            "write 500 GiB, which is what Slurm means by it, or 500 GB");
  EXPECT_EQ(parse_bytes("2,048 GiB").error().message,
            "the comma in '2,048' could mark thousands or decimals");
  for (const auto* text : {"", "-1 GiB", "nan GiB", "1e99 B", "1.2.3 GB", "5 GHz", "99999 PiB"})
    EXPECT_FALSE(parse_bytes(text)) << text;
}

TEST(Bytes, ReadsBackWhatItWrites) {
  for (const auto* text : {"2 TiB", "2014 GiB", "740 GB", "7680 MiB", "12 B"})
    EXPECT_EQ(to_string(*parse_bytes(text)), text);
}

TEST(DataRate, KeepsBitsAndBytesApart) {
  for (const auto* text :
       {"100 Gb/s", "100gbps", "100 Gbit/s", "100 GbE", "12.5 GB/s", "HDR100", "hdr-100", "EDR"}) {
    EXPECT_EQ(to_string(parse_data_rate(text).value_or(DataRate{})), "100 Gb/s") << text;
  }
}

TEST(Count, TakesThousandsSeparatorsOnly) {
  EXPECT_EQ(parse_count("1,792").value_or(0), 1792);
  EXPECT_FALSE(parse_count("1,5"));
}

TEST(Duration, TakesWordsAndSlurmsClock) {
  for (const auto* text : {"36h", "1d12h", "1.5 days", "1 day 12 Hours", "36:00:00", "1-12",
                           "1-12:00:00", "2160 min"}) {
    EXPECT_EQ(to_string(parse_duration(text).value_or(Duration{})), "1d12h") << text;
  }
  EXPECT_TRUE(parse_duration("UNLIMITED")->is_unlimited());
}

TEST(Duration, RefusesWhatIsAmbiguous) {
  EXPECT_EQ(parse_duration("30").error().fix,
            "write 30s for seconds, 30m for minutes, 30h for hours or 30d for days");
  EXPECT_EQ(parse_duration("30:00").error().fix, "write 30h00m or 30m00s");
  for (const auto* text : {"", "h", "-1h", "1 month", "1h 30", "1 2 h m", "9999999d", "1:2:3:4"})
    EXPECT_FALSE(parse_duration(text)) << text;
}

TEST(Duration, RoundsUpToMinutesAsSlurmDoes) { EXPECT_EQ(parse_duration("61s")->minutes(), 2); }

TEST(Subnet, MustStartOnItsBoundary) {
  EXPECT_EQ(to_string(parse_subnet("10.1.0.0/16")->at(257)), "10.1.1.1");
  EXPECT_EQ(parse_subnet("10.1.2.3/16").error().fix, "write 10.1.0.0/16");
  for (const auto* text : {"10.1.0.0", "10.1.0.0/33", "10.01.0.0/16", "10.1.0/16"})
    EXPECT_FALSE(parse_subnet(text)) << text;
}

}  // namespace
}  // namespace cw
