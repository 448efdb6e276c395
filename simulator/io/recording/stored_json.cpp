#include "io/recording/stored_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/recording/database.hpp"
#include "io/recording/json_fields.hpp"

namespace simrob::host::stored {
namespace {

using Json = nlohmann::json;

template <typename Type>
concept Matrix = requires(Type value) {
    value.transpose();
};
template <typename Type>
concept List = requires(Type value) {
    value.begin();
}
&&!std::convertible_to<Type, std::string> && !Matrix<Type>;
template <typename Type>
concept Optional = requires(Type value) {
    value.has_value();
};

class Encoder {
public:
    explicit Encoder(const MeshNumbering& number_mesh) : number_mesh_(number_mesh) {}

    template <typename Type>
    Encoder& operator()(const char* key, const Type& value) {
        object_[key] = encode(value);
        return *this;
    }

    Json encode(const std::shared_ptr<const Mesh>& mesh) const { return mesh ? Json(number_mesh_(mesh)) : Json(); }
    Json encode(const std::shared_ptr<const std::string>& text) const { return text ? Json(*text) : Json(); }
    Json encode(const std::filesystem::path& path) const { return path.generic_string(); }
    Json encode(const Bounds& bounds) const { return Json::array({encode(bounds.min()), encode(bounds.max())}); }

    template <typename Type>
    Json encode(const Type& value) const {
        if constexpr (std::is_floating_point_v<Type>) {
            return std::isfinite(value) ? Json(value) : Json(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
        } else if constexpr (std::is_integral_v<Type>) {
            return value;
        } else if constexpr (std::is_enum_v<Type>) {
            return names_of(value).at(static_cast<std::size_t>(value));
        } else if constexpr (std::convertible_to<Type, std::string>) {
            return std::string(value);
        } else if constexpr (Optional<Type>) {
            return value ? encode(*value) : Json();
        } else if constexpr (Matrix<Type>) {
            return encode(std::span(value.data(), value.size()));
        } else if constexpr (List<Type>) {
            Json list = Json::array();
            for (const auto& item : value) {
                list.push_back(encode(item));
            }
            return list;
        } else {
            Encoder inner(number_mesh_);
            fields(inner, value);
            return std::move(inner.object_);
        }
    }

private:
    const MeshNumbering& number_mesh_;
    Json object_;
};

class Decoder {
public:
    Decoder(const Json& object, const Meshes& meshes) : object_(object), meshes_(meshes) {}

    template <typename Type>
    Decoder& operator()(const char* key, Type& value) {
        if (const auto found = object_.find(key); found != object_.end() && !found->is_null()) decode(*found, value);
        return *this;
    }

    void decode(const Json& json, std::shared_ptr<const Mesh>& mesh) const {
        mesh = meshes_.at(json.get<std::size_t>());
    }
    void decode(const Json& json, std::shared_ptr<const std::string>& text) const {
        text = std::make_shared<const std::string>(json.get<std::string>());
    }
    void decode(const Json& json, Bounds& bounds) const {
        decode(json.at(0), bounds.min());
        decode(json.at(1), bounds.max());
    }

    template <typename Type>
    void decode(const Json& json, Type& value) const {
        if constexpr (std::is_floating_point_v<Type>) {
            value = static_cast<Type>(json == "inf"    ? infinity
                                      : json == "-inf" ? -infinity
                                      : json == "nan"  ? NAN
                                                       : json.get<double>());
        } else if constexpr (std::is_integral_v<Type>) {
            json.get_to(value);
        } else if constexpr (std::is_enum_v<Type>) {
            value = from_name<Type>(json.get<std::string>());
        } else if constexpr (std::convertible_to<Type, std::string> || std::same_as<Type, std::filesystem::path>) {
            value = json.get<std::string>();
        } else if constexpr (Optional<Type>) {
            decode(json, value.emplace());
        } else if constexpr (Matrix<Type> || List<Type>) {
            if constexpr (requires { value.clear(); }) value.resize(json.size());
            for (std::size_t i = 0; i < static_cast<std::size_t>(value.size()); ++i) {
                decode(json.at(i), value.data()[i]);
            }
        } else {
            Decoder inner(json, meshes_);
            fields(inner, value);
        }
    }

private:
    const Json& object_;
    const Meshes& meshes_;
};

}  // namespace

template <typename Type>
std::string to_json(const Type& value, const MeshNumbering& number_mesh) {
    return Encoder(number_mesh).encode(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <typename Type>
Type from_json(std::string_view text, const Meshes& meshes) {
    const auto refuse_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        constexpr int deepest = 200;
        if (depth > deepest) throw DatabaseError("its JSON is nested too deep");
        return true;
    };
    try {
        // The parser's callback is slow on long lists, and only a description can nest without end.
        const Json json = std::same_as<Type, RunDescription> ? Json::parse(text, refuse_depth) : Json::parse(text);
        Type value{};
        Decoder(json, meshes).decode(json, value);
        return value;
    } catch (const Json::exception& error) {
        throw DatabaseError(error.what());
    } catch (const std::out_of_range&) {
        throw DatabaseError("a mesh is missing");
    }
}

const char* name_of(Command::Form form) {
    return names_of(form).at(static_cast<std::size_t>(form));
}

const char* name_of(Progress progress) {
    return names_of(progress).at(static_cast<std::size_t>(progress));
}

template <typename Enumeration>
Enumeration from_name(std::string_view name) {
    constexpr auto names = names_of(Enumeration{});
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end()) throw DatabaseError("it has a value of an unknown kind");
    return static_cast<Enumeration>(found - names.begin());
}

template std::string to_json(const RunDescription&, const MeshNumbering&);
template RunDescription from_json(std::string_view, const Meshes&);
template std::string to_json(const RunSummary&, const MeshNumbering&);
template RunSummary from_json(std::string_view, const Meshes&);
template std::string to_json(const std::vector<Object>&, const MeshNumbering&);
template std::vector<Object> from_json(std::string_view, const Meshes&);
template std::string to_json(const Mesh&, const MeshNumbering&);
template Mesh from_json(std::string_view, const Meshes&);
template std::string to_json(const ReportedGrid&, const MeshNumbering&);
template ReportedGrid from_json(std::string_view, const Meshes&);
template std::string to_json(const Report&, const MeshNumbering&);
template Report from_json(std::string_view, const Meshes&);
template std::string to_json(const std::vector<Actuation>&, const MeshNumbering&);
template std::vector<Actuation> from_json(std::string_view, const Meshes&);
template Command::Form from_name(std::string_view);
template Progress from_name(std::string_view);

}  // namespace simrob::host::stored
