#include <nlohmann/json.hpp>

#include "diag/limits/excess.h"
#include "node/survey.h"

namespace cw::node {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format = 1;

// Each value lists its fields once, for `Writer` and `Reader` both.

void fields(auto& io, Survey::Cpu& cpu) {
  io("architecture", cpu.architecture)("model", cpu.model);
  io("sockets", cpu.sockets)("cores", cpu.cores)("threads", cpu.threads);
}

void fields(auto& io, Survey::Gpu& gpu) {
  io("address", gpu.address)("model", gpu.model)("memory_bytes", gpu.memory)("fault", gpu.fault);
}

void fields(auto& io, Survey::Port& port) {
  io("name", port.name)("device", port.device)("type", port.type);
  io("up", port.up)("gbit_per_s", port.rate);
}

void fields(auto& io, Survey::Mount& mount) {
  io("path", mount.path)("type", mount.type)("source", mount.source);
  io("read_only", mount.read_only)("fault", mount.fault);
}

void fields(auto& io, Survey& survey) {
  io("host", survey.host)("in_lab", survey.in_lab);
  io("cpu", survey.cpu)("memory_bytes", survey.memory);
  io("gpus", survey.gpus)("gpu_fault", survey.gpu_fault);
  io("ports", survey.ports)("mounts", survey.mounts);
  io("clock_ms", survey.clock_ms)("locked_memory_bytes", survey.locked_memory);
  io("versions", survey.versions)("digests", survey.digests);
}

void fields(auto& io, Expectation::Part& part) { io("name", part.name)("keys", part.keys); }

void fields(auto& io, Expectation::Gpus& gpus) {
  io("model", gpus.model)("devices", gpus.devices)("memory_bytes", gpus.memory);
}

void fields(auto& io, Expectation::Cable& cable) {
  io("network", cable.network)("type", cable.type);
  io("gbit_per_s", cable.rate)("device", cable.device);
}

void fields(auto& io, Expectation::Mount& mount) {
  io("path", mount.path)("type", mount.type)("writable", mount.writable);
}

void fields(auto& io, Expectation& expected) {
  io("class", expected.node_class);
  io("architecture", expected.architecture)("cpu_model", expected.cpu_model);
  io("sockets", expected.sockets)("cores", expected.cores)("threads", expected.threads);
  io("memory_bytes", expected.memory)("gpus", expected.gpus);
  io("cables", expected.cables)("mounts", expected.mounts);
}

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::same_as<T, std::string> ||
                std::same_as<T, std::map<std::string, std::string>>;

struct Writer {
  Json object = Json::object();

  Writer& operator()(const char* name, auto& value) {
    object[name] = json_of(value);
    return *this;
  }

  static Json json_of(Bytes& bytes) { return bytes.count; }
  static Json json_of(std::optional<Bytes>& bytes) { return bytes ? json_of(*bytes) : Json(); }
  static Json json_of(DataRate& rate) { return rate.bits_per_second / 1e9; }
  static Json json_of(NetworkType& type) {
    return type == NetworkType::infiniband ? "infiniband" : "ethernet";
  }

  template <class T>
  static Json json_of(std::vector<T>& items) {
    auto list = Json::array();
    for (auto& item : items) list.push_back(json_of(item));
    return list;
  }

  template <class T>
  static Json json_of(T& value) {
    if constexpr (Plain<T>) {
      return value;
    } else {
      Writer inner;
      fields(inner, value);
      return inner.object;
    }
  }
};

/// Throws as the JSON library does, if a field is missing, of another type or absurd.
struct Reader {
  const Json& object;

  Reader& operator()(const char* name, auto& value) {
    read(object.at(name), value);
    return *this;
  }

  static void expect(bool is_sane, const Json& json) {
    if (!is_sane) throw std::range_error(json.dump() + " is out of range");
  }

  /// Of parts, or of Gb/s.
  static double modest_figure(const Json& json) {
    const auto figure = json.get<double>();
    expect(figure >= 0 && figure <= 1e6, json);
    return figure;
  }

  static void read(const Json& json, std::int64_t& count) {
    expect(!json.is_number_float(), json);
    json.get_to(count);
  }
  static void read(const Json& json, int& count) { count = static_cast<int>(modest_figure(json)); }
  static void read(const Json& json, Bytes& bytes) { read(json, bytes.count); }
  static void read(const Json& json, std::optional<Bytes>& bytes) {
    if (!json.is_null()) read(json, bytes.emplace());
  }
  static void read(const Json& json, DataRate& rate) { rate = {modest_figure(json) * 1e9}; }
  static void read(const Json& json, NetworkType& type) {
    type = json == "infiniband" ? NetworkType::infiniband : NetworkType::ethernet;
  }

  template <class T>
  static void read(const Json& json, std::vector<T>& items) {
    for (const auto& item : json.get_ref<const Json::array_t&>()) read(item, items.emplace_back());
  }

  template <class T>
  static void read(const Json& json, T& value) {
    if constexpr (Plain<T>) {
      json.get_to(value);
    } else {
      Reader inner{json};
      fields(inner, value);
    }
  }
};

template <class T>
std::string write(const char* kind, T value) {
  Writer writer{{{kind, format}}};
  fields(writer, value);
  return writer.object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

template <class T>
Result<T> read(const char* kind, std::string_view text) {
  if (const auto excess = limits::excess_of_json(text)) return failure("the {} {}", kind, *excess);
  try {
    const auto json = Json::parse(text);
    if (json.at(kind) != format)
      return failure("the {} is of format {}, not {}", kind, json.at(kind).dump(), format);
    T value;
    Reader::read(json, value);
    return value;
  } catch (const Json::exception& error) {
    const std::string_view why = error.what();  // "[json.exception.parse_error.101] parse error"
    return failure("cannot read the {}: {}", kind, why.substr(why.find(' ') + 1));
  } catch (const std::range_error& error) {
    return failure("cannot read the {}: {}", kind, error.what());
  }
}

}  // namespace

std::string write_survey(const Survey& survey) { return write("survey", survey); }

Result<Survey> read_survey(std::string_view text) {
  const auto name = text.find("\"survey\"");
  auto start = text.rfind('{', name);
  // Where a tool has sorted the keys, the nearest brace is not the outermost.
  if (start != std::string_view::npos && text.find('}', start) < name)
    start = text.rfind("\n{", name) + 1;
  if (name == std::string_view::npos || start == std::string_view::npos)
    return failure("there is no survey of a node in the text");
  text.remove_prefix(start);
  // As we write it, only the last brace starts a line.
  const auto end = text.find("\n}");
  return read<Survey>(
      "survey", text.substr(0, end == std::string_view::npos ? text.rfind('}') + 1 : end + 2));
}

std::string write_expectation(const Expectation& expected) {
  return write("expectation", expected);
}

Result<Expectation> read_expectation(std::string_view text) {
  return read<Expectation>("expectation", text);
}

}  // namespace cw::node
