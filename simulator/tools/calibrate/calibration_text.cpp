#include "tools/calibrate/calibration_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "io/results/json.hpp"

namespace simrob::host::calibration {
namespace {

using TextRow = std::vector<std::string>;

/// In columns, with a blank line below. A table with nothing but its heading is left out.
std::string as_table(const std::vector<TextRow>& rows) {
    if (rows.size() < 2) return {};
    std::vector<std::size_t> widths(rows.front().size());
    for (const TextRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const TextRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += fmt::format("{:{}}  ", row[column], widths[column]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text + '\n';
}

std::string corrections_table(const Calibration& calibration) {
    std::vector<TextRow> rows{{"Key", "Was", "Fitted", ""}};
    const auto add = [&](const std::string& part, const std::vector<Correction>& corrections) {
        for (const auto& [key, dimension, was, value, error] : corrections) {
            rows.push_back({fmt::format("{}.{}", part, key), with_unit(was, dimension), with_unit(value, dimension),
                            error ? "+- " + with_unit(*error, dimension) : ""});
        }
    };
    add("drive", calibration.drive.corrections);
    for (const SensorFit& sensor : calibration.sensors) {
        add(sensor.name, sensor.corrections);
    }
    return as_table(rows);
}

std::string drives_table(const DriveFit& fit) {
    std::vector<TextRow> rows{{"Drive", "", "Measured", "Odometry was", "Is now", "Residual", "Usual"}};
    for (const Comparison& one : fit.comparisons) {
        TextRow& row = rows.emplace_back(TextRow{one.recording, std::string(one.measurand->name)});
        for (const double value : {one.measured, one.before, one.after, one.residual(), one.sigma}) {
            row.push_back(with_unit(value, one.measurand->dimension));
        }
    }
    return as_table(rows);
}

std::string walls_table(const std::vector<SensorFit>& sensors) {
    std::vector<TextRow> rows{{"Wall", "", "True range", "Mean error", "Scatter", "Readings used"}};
    for (const SensorFit& sensor : sensors) {
        for (const RangeErrors& wall : sensor.walls) {
            TextRow& row = rows.emplace_back(TextRow{wall.recording, sensor.name});
            for (const double value : {wall.range, wall.bias, wall.scatter}) {
                row.push_back(with_unit(value, Dimension::length));
            }
            row.push_back(fmt::format("{} of {}", wall.used, wall.offered));
        }
    }
    return as_table(rows);
}

std::string as_yaml_comment(const std::string& text) {
    std::string comment;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::ranges::replace_if(
            line, [](unsigned char c) { return c < ' '; }, '?');
        comment += line.empty() ? "#\n" : "# " + line + "\n";
    }
    return comment;
}

/// A string in JSON is one in YAML too, whatever it holds.
std::string as_yaml_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string as_yaml_entry(const Correction& correction) {
    if (correction.key == imbalance_key)
        return fmt::format("systematic_error: {{wheel_radius: [{:.4g}, {:.4g}]}}", -correction.value, correction.value);
    return fmt::format("{}: {}", correction.key, with_unit(correction.value, correction.dimension));
}

Json corrections_as_json(const std::vector<Correction>& corrections) {
    Json json = Json::object();
    for (const auto& [key, dimension, was, value, standard_error] : corrections) {
        json[key] = {{"was", was}, {"value", value}};
        if (standard_error) json[key]["standard_error"] = *standard_error;
    }
    return json;
}

}  // namespace

std::string as_report(const Calibration& calibration) {
    std::string text =
        corrections_table(calibration) + drives_table(calibration.drive) + walls_table(calibration.sensors);
    for (const std::string& note : calibration.remarks.notes) {
        text += note + '\n';
    }
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
}

std::string as_robot_file(const Calibration& calibration, const std::string& original) {
    std::string report = as_report(calibration);
    for (const std::string& warning : calibration.remarks.warnings) {
        report += "Warning: " + warning + '\n';
    }
    std::string text = fmt::format("{}\n#\n{}version: 1\nextends: {}\n", robot_file_heading, as_yaml_comment(report),
                                   as_yaml_string(original));
    if (!calibration.drive.corrections.empty()) text += "drive:\n";
    for (const Correction& correction : calibration.drive.corrections) {
        text += fmt::format("  {}\n", as_yaml_entry(correction));
    }
    if (!calibration.sensors.empty()) text += "sensors:\n";
    for (const SensorFit& sensor : calibration.sensors) {
        text += "  - {name: " + as_yaml_string(sensor.name);
        for (const Correction& correction : sensor.corrections) {
            text += ", " + as_yaml_entry(correction);
        }
        text += "}\n";
    }
    return text;
}

std::string as_json(const Calibration& result, const std::filesystem::path& file, const std::string& text) {
    Json json{{"drive", corrections_as_json(result.drive.corrections)},
              {"undetermined", result.drive.undetermined},
              {"sensors", Json::object()},
              {"drives", Json::array()},
              {"walls", Json::array()},
              {"notes", result.remarks.notes},
              {"warnings", result.remarks.warnings}};
    for (const Comparison& one : result.drive.comparisons) {
        json["drives"].push_back({{"recording", one.recording},
                                  {"quantity", one.measurand->name},
                                  {"measured", one.measured},
                                  {"before", one.before},
                                  {"after", one.after},
                                  {"residual", one.residual()},
                                  {"sigma", one.sigma}});
    }
    for (const SensorFit& sensor : result.sensors) {
        json["sensors"][sensor.name] = corrections_as_json(sensor.corrections);
        for (const RangeErrors& wall : sensor.walls) {
            json["walls"].push_back({{"recording", wall.recording},
                                     {"sensor", sensor.name},
                                     {"range", wall.range},
                                     {"bias", wall.bias},
                                     {"scatter", wall.scatter},
                                     {"readings", wall.offered},
                                     {"used", wall.used}});
        }
    }
    json.update({{"file", file.empty() ? Json() : Json(file.string())}, {"text", text}});
    return to_text(json);
}

}  // namespace simrob::host::calibration
