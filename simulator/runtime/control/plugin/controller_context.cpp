#include "runtime/control/plugin/controller_context.hpp"

#include <algorithm>

#include "core/model/errors.hpp"

namespace simrob::host {

struct ControllerContext::Calls {
    /// Enough for any sensor, so that a misspelt name gets its message and not a crash.
    static const std::vector<double>& unknown_values() {
        static const std::vector<double> values(100'000, std::numeric_limits<double>::quiet_NaN());
        return values;
    }

    template <typename Item, typename NameOf>
    static const Item* find(SimrobContext* context, const std::vector<Item>& items, const char* name, NameOf name_of,
                            std::string_view noun) {
        const std::string_view wanted = name != nullptr ? name : "";
        const auto found = std::ranges::find(items, wanted, name_of);
        if (found != items.end()) return &*found;
        std::vector<std::string> known(items.size());
        std::ranges::transform(items, known.begin(), name_of);
        self(context).fail_(unknown_name(noun, wanted, known));
        return nullptr;
    }

    static ControllerContext& self(SimrobContext* context) {
        return *static_cast<ControllerContext*>(context->host_data);
    }

    template <typename Call>
    static void guard(SimrobContext* context, const Call& call) {
        try {
            call();
        } catch (const std::exception& error) {
            self(context).fail_(error.what());
        }
    }

    static const SimrobReadings* get_sensors(SimrobContext* context) { return &self(context).all_readings_; }

    static void send_command(SimrobContext* context, const SimrobCommand* command) {
        guard(context, [&] { read_command(command, self(context).brief_, self(context).decision); });
    }

    static void send_report(SimrobContext* context, const SimrobReport* report) {
        guard(context, [&] { read_report(report, self(context).decision); });
    }

    static const SimrobReading* find_reading(SimrobContext* context, const char* name) {
        const auto name_of = [](const SimrobReading& reading) { return reading.sensor->name; };
        if (const auto* found = find(context, self(context).readings_, name, name_of, "sensor")) return found;
        static const SimrobSensor sensor{.size = sizeof(SimrobSensor), .value_count = 1, .name = "", .kind = ""};
        static const SimrobReading unknown{sizeof(SimrobReading), 1, &sensor, unknown_values().data()};
        return &unknown;
    }

    static const SimrobParam* find_param(SimrobContext* context, const char* name) {
        const auto name_of = [](const SimrobParam& param) { return param.name; };
        if (const auto* found = find(context, self(context).params_, name, name_of, "parameter")) return found;
        static const SimrobParam unknown{sizeof(SimrobParam), 0, "", unknown_values().data(), ""};
        return &unknown;
    }

    static void report_failure(SimrobContext* context, const char* message) {
        self(context).fail_(message != nullptr ? message : "it failed without saying why");
    }

    static constexpr SimrobHost host{sizeof(SimrobHost), get_sensors, send_command,  send_report,
                                     find_reading,       find_param,  report_failure};
};

ControllerContext::ControllerContext(ControllerSetup setup, std::function<void(const std::string&)> fail)
    : fail_(std::move(fail)),
      brief_(std::move(setup.robot)),
      robot_(brief_),
      param_values_(std::move(setup.params)),
      context_{sizeof(SimrobContext), &Calls::host, this, &robot_.get(), setup.seed, setup.period} {
    for (const ParamValue& value : param_values_) {
        params_.push_back({sizeof(SimrobParam), static_cast<std::uint32_t>(value.numbers.size()), value.name.c_str(),
                           value.numbers.empty() ? Calls::unknown_values().data() : value.numbers.data(),
                           value.text.c_str()});
    }
    const SimrobRobot& robot = robot_.get();
    readings_.reserve(robot.sensor_count);
    for (const SimrobSensor* sensor : std::span(robot.sensors, robot.sensor_count)) {
        readings_.push_back({sizeof(SimrobReading), sensor->value_count, sensor});
        reading_list_.push_back(&readings_.back());
    }
    all_readings_ = {sizeof(SimrobReadings), robot.sensor_count, reading_list_.data()};
}

void ControllerContext::show(double time, std::span<const Reading> readings) {
    all_readings_.time = time;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        readings_[i].values = readings[i].values.data();
        readings_[i].value_count = static_cast<std::uint32_t>(readings[i].values.size());
        readings_[i].time = readings[i].time;
        readings_[i].count = readings[i].count;
        const char* image = readings[i].image ? readings[i].image->data() : nullptr;
        if (brief_.sensors[i].image.is_float) {
            readings_[i].depths = reinterpret_cast<const float*>(image);
        } else {
            readings_[i].pixels = reinterpret_cast<const std::uint8_t*>(image);
        }
    }
}

}  // namespace simrob::host
