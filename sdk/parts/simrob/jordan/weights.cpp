#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <simrob/jordan/senses.hpp>
#include <simrob/jordan/weights.hpp>

namespace simrob::jordan {

// Floats, so that each number is written with the digits that it needs and no more.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

namespace {

constexpr const char* format_name = "simrob-jordan-weights";
constexpr int format_version = 1;

void require(bool condition, const std::string& fault) {
    if (!condition) throw std::invalid_argument(fault);
}

double positive(const Json& mapping, const char* key) {
    const double value = mapping.at(key).get<double>();
    require(value > 0, std::string("'") + key + "' must be more than 0");
    return value;
}

Json layout_to_json(const Layout& layout) {
    Json json{{"wheelbase", layout.wheelbase},
              {"max_steer", layout.max_steer},
              {"length", layout.length},
              {"width", layout.width},
              {"period", layout.period}};
    for (const Ranger& ranger : layout.rangers) {
        json["rangers"].push_back({{"name", ranger.name},
                                   {"kind", ranger.kind},
                                   {"at", ranger.at},
                                   {"yaw", ranger.yaw},
                                   {"pitch", ranger.pitch},
                                   {"cone", ranger.cone},
                                   {"max_range", ranger.max_range}});
    }
    return json;
}

Layout layout_from_json(const Json& json) {
    Layout layout{{},
                  positive(json, "wheelbase"),
                  positive(json, "max_steer"),
                  positive(json, "length"),
                  positive(json, "width"),
                  positive(json, "period")};
    for (const Json& ranger : json.at("rangers")) {
        layout.rangers.push_back({ranger.at("name"), ranger.at("kind"), ranger.at("at"), ranger.at("yaw"),
                                  ranger.at("pitch"), ranger.at("cone"), positive(ranger, "max_range")});
    }
    return layout;
}

/// A row for each unit: its weights, and last its bias.
Layer layer_from_json(const Json& rows, Index units, Index inputs) {
    const auto has_size = [](const Json& list, Index size) {
        return list.is_array() && static_cast<Index>(list.size()) == size;
    };
    require(units > 0 && has_size(rows, units) &&
                std::all_of(rows.begin(), rows.end(), [&](const Json& row) { return has_size(row, inputs + 1); }),
            "a layer does not have " + std::to_string(units) + " rows of " + std::to_string(inputs + 1) + " numbers");
    Layer layer{Matrix(units, inputs), Eigen::VectorXf(units)};
    for (Index unit = 0; unit < units; ++unit) {
        const auto row = rows[unit].get<std::vector<float>>();
        layer.weights.row(unit) = Eigen::RowVectorXf::Map(row.data(), inputs);
        layer.bias[unit] = row.back();
    }
    return layer;
}

Weights weights_from_json(const Json& json) {
    require(json.is_object() && json.value("format", "") == format_name, "it holds something else");
    require(json.at("version") == format_version,
            "its version is " + json.at("version").dump() + ", and this SimRob reads version 1");
    Weights weights{
        layout_from_json(json.at("robot")), json.at("states"), positive(json, "top_speed"), json.at("command"), {}};
    require(!weights.states.empty(), "it names no states");
    const Json& layers = json.at("layers");
    const Shape shape{Senses(weights.layout).count(), static_cast<Index>(layers.at(0).size()),
                      static_cast<Index>(weights.states.size()), json.at("notes").get<std::uint16_t>()};
    weights.net = {shape,
                   {layer_from_json(layers.at(0), shape.hidden, shape.inputs()),
                    layer_from_json(layers.at(1), shape.hidden, shape.hidden),
                    layer_from_json(layers.at(2), shape.outputs(), shape.hidden)}};
    return weights;
}

}  // namespace

double Weights::speed_for(double output) const {
    return top_speed * output * std::abs(output);
}

double Weights::output_for(double speed) const {
    return std::copysign(std::sqrt(std::abs(speed) / top_speed), speed);
}

std::string to_json(const Weights& weights) {
    const Json head{{"format", format_name},           {"version", format_version},
                    {"command", weights.command},      {"robot", layout_to_json(weights.layout)},
                    {"states", weights.states},        {"top_speed", weights.top_speed},
                    {"notes", weights.net.shape.notes}};
    // The layers follow by hand, with a line for each unit.
    std::string text = head.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.back() = ',';
    const char* opening = "\n\"layers\":[[\n";
    for (const Layer& layer : weights.net.layers) {
        for (Index unit = 0; unit < layer.bias.size(); ++unit) {
            std::vector<float> row(layer.weights.row(unit).begin(), layer.weights.row(unit).end());
            row.push_back(layer.bias[unit]);
            text += (unit == 0 ? opening : ",\n") + Json(row).dump();
        }
        opening = "\n],[\n";
    }
    return text + "\n]]}\n";
}

Weights read_weights(const std::string& path) {
    const auto refusal = [&](const std::string& fault) {
        return std::invalid_argument(path + ": cannot use these weights: " + fault +
                                     "; give a file that `simrob train` wrote");
    };
    std::ifstream file;
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) file.open(path);
    if (!file.is_open()) throw refusal("there is no such file, or it may not be read");
    try {
        return weights_from_json(Json::parse(file));
    } catch (const Json::exception& error) {
        const std::string message = error.what();
        throw refusal(message.substr(message.find(' ') + 1, 200));  // after the exception's own name
    } catch (const std::invalid_argument& error) {
        throw refusal(error.what());
    }
}

}  // namespace simrob::jordan
