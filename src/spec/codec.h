#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "spec/reader.h"

/// A field of the cluster file is declared once, as a key, a member, a codec and a line of help.
namespace cw::spec {

/// How one kind of value is read, and what it looks like.
template <class T>
struct Codec {
  ShapeRef shape;

  /// Returns whether it set the value. If not, it has said why.
  std::function<bool(const yaml::Node&, T&, Reader&)> read;

  /// Sets the defaults within a record whose key is absent. Empty for other values.
  std::function<void(T&, Reader&)> set_defaults;
};

/// A scalar whose text `parse` turns into a `Parsed<T>`. `parse` may also take the reader.
template <class T, class Parse>
Codec<T> scalar(Shape description, Parse parse) {
  const auto shape = share(std::move(description));
  return {shape, [=](const yaml::Node& node, T& out, Reader& reader) {
            const auto text = reader.scalar(node, *shape);
            if (!text) return false;
            Parsed<T> value = [&] {
              if constexpr (std::is_invocable_v<Parse, std::string, Reader&>) {
                return parse(*text, reader);
              } else {
                return parse(*text);
              }
            }();
            if (value) {
              out = std::move(*value);
            } else {
              reader.report(node, value.error());
            }
            return value.has_value();
          }};
}

/// A sequence; a single item may stand for a sequence of one.
template <class T>
Codec<std::vector<T>> list_of(const Codec<T>& item) {
  return {share({.kind = Shape::Kind::list, .item = item.shape}),
          [=](const yaml::Node& node, std::vector<T>& out, Reader& reader) {
            for (const auto* element : elements(node)) {
              T value{};
              if (item.read(*element, value, reader)) out.push_back(std::move(value));
            }
            return true;
          }};
}

/// A mapping from names to values that keep their names. An entry with a mistake in it is kept, so
/// that references to it do not dangle.
template <class T>
Codec<std::vector<T>> named(const Codec<std::string>& name, const Codec<T>& item,
                            std::size_t most) {
  const auto shape = share({.kind = Shape::Kind::dictionary, .item = item.shape});
  return {shape, [=](const yaml::Node& node, std::vector<T>& out, Reader& reader) {
            if (!reader.expect_mapping(node, *shape, most)) return false;
            out.reserve(node.entries.size());
            std::unordered_map<std::string, const yaml::Node*> seen;
            for (const auto& entry : node.entries) {
              auto key = entry.key->text;
              reader.within(key_itself, [&] { name.read(*entry.key, key, reader); });
              if (const auto [earlier, is_new] = seen.emplace(key, entry.key); !is_new) {
                reader.report_duplicate(*entry.key, *earlier->second);
                continue;
              }
              T value{};
              reader.within(key, [&] { item.read(*entry.value, value, reader); });
              value.name = key;
              out.push_back(std::move(value));
            }
            return true;
          }};
}

/// A value that is one member of a `T`, whose others come from elsewhere.
template <class T, class V>
Codec<T> into(V T::* member, const Codec<V>& value) {
  return {value.shape, [member, read = value.read](const yaml::Node& node, T& out, Reader& reader) {
            return read(node, out.*member, reader);
          }};
}

/// A record that is null unless its key is there.
template <class T>
Codec<Section<T>> section(const Codec<T>& record) {
  return {record.shape, [=](const yaml::Node& node, Section<T>& out, Reader& reader) {
            auto value = std::make_shared<T>();
            if (!record.read(node, *value, reader)) return false;
            out = std::move(value);
            return true;
          }};
}

/// Declares a mapping with fixed keys. Fields are read in the order of their declaration.
template <class T>
class Record {
 public:
  using Hook = std::function<void(const yaml::Node&, T&, Reader&)>;

  explicit Record(std::string title)
      : shape_{.kind = Shape::Kind::record, .title = std::move(title)} {}

  /// `member` belongs to T or a base of it, and is a V or an optional V.
  template <class Member, class Owner, class V>
  Record& field(const char* key, Member Owner::* member, const Codec<V>& codec, const char* help) {
    shape_.properties.push_back({key, codec.shape, help});
    auto& field = fields_.emplace_back();
    field.read = reading(member, codec);
    if constexpr (std::is_same_v<Member, V>) {
      if (codec.set_defaults) {
        field.set_defaults = [member, set = codec.set_defaults](T& out, Reader& reader) {
          set(out.*member, reader);
        };
      }
    }
    return *this;
  }

  /// A key that sets more than one member.
  Record& custom(const char* key, ShapeRef shape, const char* help, Hook hook) {
    shape_.properties.push_back({key, std::move(shape), help});
    fields_.push_back({.read = std::move(hook)});
    return *this;
  }

  /// These three qualify the field declared last. `hook` runs once the field has been read.
  Record& then(Hook hook) {
    fields_.back().read = [read = fields_.back().read, hook = std::move(hook)](
                              const yaml::Node& node, T& out, Reader& reader) {
      read(node, out, reader);
      hook(node, out, reader);
    };
    return *this;
  }
  Record& required() {
    shape_.properties.back().required = true;
    return *this;
  }
  /// `slurms` takes the place of `text` in a file that asks for Slurm's defaults.
  Record& by_default(const char* text, const char* slurms = nullptr) {
    const auto node = [](const char* value) {
      return yaml::Node{yaml::Node::Kind::scalar, {}, value};
    };
    shape_.properties.back().default_text = text;
    fields_.back().set_defaults = [ours = node(text),
                                   theirs = node(slurms != nullptr ? slurms : text),
                                   read = fields_.back().read](T& out, Reader& reader) {
      read(reader.cluster().slurm.is_adopted() ? theirs : ours, out, reader);
    };
    return *this;
  }

  /// Lets a scalar or a list stand for the whole record.
  Record& shorthand(ShapeRef shape, Hook hook) {
    shape_.shorthand = std::move(shape);
    shorthand_ = std::move(hook);
    return *this;
  }

  /// The same, where it is the value of one member.
  template <class Member, class Owner, class V>
  Record& shorthand(Member Owner::* member, const Codec<V>& codec) {
    return shorthand(codec.shape, reading(member, codec));
  }

  /// Runs after the fields, to derive values or to relate one field to another.
  Record& finally(Hook hook) {
    finish_ = std::move(hook);
    return *this;
  }

  [[nodiscard]] Codec<T> codec() const {
    const auto self = std::make_shared<const Record>(*this);
    return {ShapeRef(self, &self->shape_),
            [self](const yaml::Node& node, T& out, Reader& reader) {
              return self->read(node, out, reader);
            },
            [self](T& out, Reader& reader) { self->set_defaults(out, reader); }};
  }

 private:
  struct Field {
    Hook read;
    std::function<void(T&, Reader&)> set_defaults;
  };

  template <class Member, class Owner, class V>
  static Hook reading(Member Owner::* member, const Codec<V>& codec) {
    return [member, read = codec.read](const yaml::Node& node, T& out, Reader& reader) {
      if constexpr (std::is_same_v<Member, V>) {
        read(node, out.*member, reader);
      } else if (V value{}; read(node, value, reader)) {
        out.*member = std::move(value);
      }
    };
  }

  void set_defaults(T& out, Reader& reader) const {
    for (const auto& field : fields_) {
      if (field.set_defaults) field.set_defaults(out, reader);
    }
  }

  bool read(const yaml::Node& node, T& out, Reader& reader) const {
    using Kind = yaml::Node::Kind;
    set_defaults(out, reader);
    if (shorthand_ && (node.kind == Kind::scalar || node.kind == Kind::sequence)) {
      shorthand_(node, out, reader);
    } else {
      if (!reader.expect_mapping(node, shape_, limits::settings)) return false;
      const auto values = reader.match(node, shape_);
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] == nullptr) continue;
        reader.within(shape_.properties[i].key, [&] { fields_[i].read(*values[i], out, reader); });
      }
    }
    if (finish_) finish_(node, out, reader);
    return true;
  }

  Shape shape_;
  std::vector<Field> fields_;
  Hook shorthand_;
  Hook finish_;
};

}  // namespace cw::spec
