#include "runtime/control/plugin/plugin_controller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/model/errors.hpp"
#include "runtime/control/plugin/abi_convert.hpp"

namespace simrob::host {
namespace {

class PluginController final : public Controller {
public:
    PluginController(Plugin plugin, ControllerSetup setup, std::function<void()> on_failure)
        : plugin_(std::move(plugin)),
          on_failure_(std::move(on_failure)),
          brief_(std::move(setup.robot)),
          robot_(brief_),
          param_values_(std::move(setup.params)),
          context_{sizeof(SimrobContext), &host, this, &robot_.get(), setup.seed, setup.period} {
        for (const ParamValue& value : param_values_) {
            params_.push_back(
                {sizeof(SimrobParam), static_cast<std::uint32_t>(value.numbers.size()), value.name.c_str(),
                 value.numbers.empty() ? unknown_values().data() : value.numbers.data(), value.text.c_str()});
        }
        const SimrobRobot& robot = robot_.get();
        readings_.reserve(robot.sensor_count);
        for (const SimrobSensor* sensor : std::span(robot.sensors, robot.sensor_count)) {
            readings_.push_back({sizeof(SimrobReading), sensor->value_count, sensor});
            reading_list_.push_back(&readings_.back());
        }
        all_readings_ = {sizeof(SimrobReadings), robot.sensor_count, reading_list_.data()};
    }
    PluginController(const PluginController&) = delete;
    PluginController& operator=(const PluginController&) = delete;

    ~PluginController() override { destroy(); }

    void finish() override {
        failure_.reset();
        destroy();
        if (failure_) throw ControllerError(*failure_);
    }

    Decision step(double time, std::span<const Reading> readings) override {
        all_readings_.time = time;
        for (std::size_t i = 0; i < readings.size(); ++i) {
            readings_[i].values = readings[i].values.data();
            readings_[i].value_count = static_cast<std::uint32_t>(readings[i].values.size());
            readings_[i].time = readings[i].time;
            readings_[i].count = readings[i].count;
        }
        const SimrobPlugin& entry = plugin_.entry();
        if (!state_) {
            void* state = nullptr;
            if (entry.create != nullptr) guard([&] { state = entry.create(&context_); });
            if (state != nullptr || !failure_) state_ = state;
        }
        std::int32_t status = SIMROB_RUNNING;
        if (!failure_) guard([&] { status = entry.step(&context_, *state_); });
        if (failure_) throw ControllerError(*failure_);
        if (status < SIMROB_RUNNING || status > SIMROB_GAVE_UP) {
            throw ControllerError(
                fmt::format("step returned {}; return SIMROB_RUNNING, SIMROB_DONE or SIMROB_GAVE_UP", status));
        }
        decision_.progress = static_cast<Progress>(status);
        return std::exchange(decision_, {});
    }

private:
    void destroy() {
        const std::optional<void*> state = std::exchange(state_, std::nullopt);
        if (state && plugin_.entry().destroy != nullptr) guard([&] { plugin_.entry().destroy(*state); });
    }

    /// No exception may cross the plugin's frames, so the first is kept until its call returns.
    template <typename Call>
    void guard(const Call& call) noexcept {
        try {
            call();
        } catch (const std::exception& error) {
            fail(error.what());
        } catch (...) {
            fail("it threw something that is not a std::exception");
        }
    }

    void fail(const std::string& message) {
        if (failure_) return;
        if (on_failure_) on_failure_();
        failure_ = message;
    }

    /// Enough for any sensor, so that a misspelt name gets its message and not a crash.
    static const std::vector<double>& unknown_values() {
        static const std::vector<double> values(100'000, std::numeric_limits<double>::quiet_NaN());
        return values;
    }

    template <typename Item, typename NameOf>
    const Item* find(const std::vector<Item>& items, const char* name, NameOf name_of, std::string_view noun) {
        const std::string_view wanted = name != nullptr ? name : "";
        const auto found = std::ranges::find(items, wanted, name_of);
        if (found != items.end()) return &*found;
        std::vector<std::string> known(items.size());
        std::ranges::transform(items, known.begin(), name_of);
        fail(unknown_name(noun, wanted, known));
        return nullptr;
    }

    static PluginController& self(SimrobContext* context) {
        return *static_cast<PluginController*>(context->host_data);
    }

    static const SimrobReadings* get_sensors(SimrobContext* context) { return &self(context).all_readings_; }

    static void send_command(SimrobContext* context, const SimrobCommand* command) {
        self(context).guard([&] { read_command(command, self(context).brief_, self(context).decision_); });
    }

    static void send_report(SimrobContext* context, const SimrobReport* report) {
        self(context).guard([&] { read_report(report, self(context).decision_); });
    }

    static const SimrobReading* find_reading(SimrobContext* context, const char* name) {
        const auto name_of = [](const SimrobReading& reading) { return reading.sensor->name; };
        if (const auto* found = self(context).find(self(context).readings_, name, name_of, "sensor")) return found;
        static const SimrobSensor sensor{.size = sizeof(SimrobSensor), .value_count = 1, .name = "", .kind = ""};
        static const SimrobReading unknown{sizeof(SimrobReading), 1, &sensor, unknown_values().data()};
        return &unknown;
    }

    static const SimrobParam* find_param(SimrobContext* context, const char* name) {
        const auto name_of = [](const SimrobParam& param) { return param.name; };
        if (const auto* found = self(context).find(self(context).params_, name, name_of, "parameter")) return found;
        static const SimrobParam unknown{sizeof(SimrobParam), 0, "", unknown_values().data(), ""};
        return &unknown;
    }

    static void report_failure(SimrobContext* context, const char* message) {
        self(context).fail(message != nullptr ? message : "it failed without saying why");
    }

    static constexpr SimrobHost host{sizeof(SimrobHost), get_sensors, send_command,  send_report,
                                     find_reading,       find_param,  report_failure};

    Plugin plugin_;
    std::function<void()> on_failure_;
    RobotBrief brief_;
    AbiRobot robot_;
    std::vector<ParamValue> param_values_;
    std::vector<SimrobParam> params_;
    std::vector<SimrobReading> readings_;
    std::vector<const SimrobReading*> reading_list_;
    SimrobReadings all_readings_{};
    SimrobContext context_;
    std::optional<void*> state_;  ///< set once `create` has run
    Decision decision_;
    std::optional<std::string> failure_;
};

}  // namespace

std::unique_ptr<Controller> make_plugin_controller(Plugin plugin, ControllerSetup setup,
                                                   std::function<void()> on_failure) {
    return std::make_unique<PluginController>(std::move(plugin), std::move(setup), std::move(on_failure));
}

}  // namespace simrob::host
