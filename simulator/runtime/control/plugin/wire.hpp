// The messages between the host and a worker process. sdk/python/simrob/_wire.py is the same in Python.
//
// Both come with one installation, so this is no public interface. A message is its length, its kind and its fields.
// Every number takes eight bytes, and a list, a text or an optional value starts with its count.
#pragma once

#include <cstring>
#include <span>
#include <string_view>

#include "runtime/control/plugin/controller.hpp"
#include "runtime/control/plugin/setup.hpp"
#include "runtime/platform/backtrace.hpp"
#include "runtime/platform/stop_causes.hpp"

namespace simrob::host::wire {

inline constexpr int request_descriptor = 3;  // in the worker
inline constexpr int reply_descriptor = 4;
inline constexpr int lost_link_status = 121;  // the worker exits with it when it cannot reply

enum class Kind : std::uint64_t {
    load,        ///< path, file content, seed of the first robot; answered by `declared`
    start,       ///< ControllerSetup of the next robot; answered by `ready`
    step,        ///< robot, time, readings, images; answered by `decided`
    finish,      ///< robot; answered by `ready`
    load_judge,  ///< path, file content, parameters as JSON; answered by `ready`
    judge,       ///< the truth as JSON; answered by `judged`
    declared,    ///< Declaration
    ready,
    decided,  ///< Decision
    judged,   ///< Ruling, if there is one
    failed,   ///< Failure, in place of any answer
    stopped,  ///< Stop, at any time. The worker then waits to be examined and killed
};

struct Failure {
    std::string cause;
    std::string traceback;  ///< if the worker can write one itself
    CallStack stack;
    bool is_of_setup = false;  ///< as ControllerSetupError
};

struct Stop {
    StopCause cause;
    CallStack stack;
};

/// Apart from the readings, so that a robot without a camera pays nothing for them.
struct NumberedImage {
    std::size_t sensor = 0;
    std::shared_ptr<const std::string> bytes;
};

std::vector<NumberedImage> images_in(std::span<const Reading> readings);

struct Ruling {
    bool success = false;
    std::string reason;
    std::vector<NamedValue> metrics;
};

// Each lists a type's fields for both writing and reading, so `Self` may be const.
template <typename Self, typename Type>
concept Is = std::same_as<std::remove_const_t<Self>, Type>;

// clang-format off
void fields(auto& pass, Is<Failure> auto& x) { pass(x.cause, x.traceback, x.stack, x.is_of_setup); }
void fields(auto& pass, Is<Stop> auto& x) { pass(x.cause.signal, x.cause.detail, x.cause.clue, x.stack); }
void fields(auto& pass, Is<NamedValue> auto& x) { pass(x.name, x.value); }
void fields(auto& pass, Is<ReportedValue> auto& x) { pass(x.name, x.value, x.unit); }
void fields(auto& pass, Is<ParamSpec> auto& x) { pass(x.name, x.type, x.default_value, x.help); }
void fields(auto& pass, Is<Declaration> auto& x) { pass(x.summary, x.params, x.needs_own_process); }
void fields(auto& pass, Is<ParamValue> auto& x) { pass(x.name, x.numbers, x.text); }
void fields(auto& pass, Is<ActuatorSpec> auto& x) { pass(x.name, x.kind, x.value_count, x.least, x.most, x.max_rate); }
void fields(auto& pass, Is<ControllerSetup> auto& x) { pass(x.robot, x.params, x.seed, x.period); }
void fields(auto& pass, Is<Reading> auto& x) { pass(x.values, x.time, x.count); }
void fields(auto& pass, Is<Command> auto& x) { pass(x.form, x.speed, x.steer, x.turn_rate, x.left, x.wheel_speeds); }
void fields(auto& pass, Is<Actuation> auto& x) { pass(x.actuator, x.values); }
void fields(auto& pass, Is<Drawing> auto& x) { pass(x.name, x.joined, x.content, x.frame, x.points); }
void fields(auto& pass, Is<ReportedGrid> auto& x) { pass(x.columns, x.rows, x.cell_size, x.origin, x.frame, x.cells); }
void fields(auto& pass, Is<ImageFormat> auto& x) { pass(x.width, x.height, x.channels, x.is_float); }
void fields(auto& pass, Is<NumberedImage> auto& x) { pass(x.sensor, x.bytes); }
void fields(auto& pass, Is<Ruling> auto& x) { pass(x.success, x.reason, x.metrics); }
void fields(auto& pass, Is<Report> auto& x) { pass(x.state, x.values, x.drawings, x.grid); }
void fields(auto& pass, Is<Decision> auto& x) { pass(x.progress, x.command, x.report, x.actuations); }
// clang-format on

void fields(auto& pass, Is<DriveSpec> auto& x) {
    pass(x.type, x.forms, x.wheel_count, x.wheel_radius, x.track, x.wheelbase, x.max_speed, x.max_turn_rate,
         x.max_accel, x.max_steer, x.max_steer_rate, x.noise, x.steer_noise, x.track_factor);
}

void fields(auto& pass, Is<SensorBrief> auto& x) {
    pass(x.name, x.kind, x.link, x.value_count, x.pose, x.rate, x.min_range, x.max_range, x.field_of_view, x.first_beam,
         x.beam_step, x.sigma, x.properties, x.image);
}

void fields(auto& pass, Is<RobotBrief> auto& x) {
    pass(x.drive, x.footprint, x.swing_radius, x.height, x.sensors, x.actuators);
}

/// Collects messages to send.
class Writer {
public:
    std::string bytes;

    template <typename... Values>
    void message(Kind kind, const Values&... values) {
        const std::size_t start = bytes.size();
        (*this)(std::uint64_t{0}, kind, values...);
        const std::uint64_t length = bytes.size() - start;
        std::memcpy(bytes.data() + start, &length, sizeof length);
    }

    template <typename... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

private:
    void put_bytes(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }

    template <std::size_t Size>
    void put(const std::array<double, Size>& numbers) {
        put_bytes(numbers.data(), sizeof numbers);
    }

    template <typename Value>
    void put(const std::optional<Value>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    template <typename Value>
    void put(const std::shared_ptr<const Value>& value) {
        put(value != nullptr);
        if (value) put(*value);
    }

    template <typename Value>
    void put(const Value& value) {
        if constexpr (std::same_as<Value, double> || std::same_as<Value, std::uint64_t>) {
            put_bytes(&value, sizeof value);
        } else if constexpr (std::is_scalar_v<Value>) {
            put(static_cast<std::uint64_t>(value));
        } else if constexpr (std::same_as<Value, std::string> || std::same_as<Value, std::vector<double>>) {
            put(value.size());
            put_bytes(value.data(), std::span(value).size_bytes());
        } else if constexpr (requires { value.size(); }) {
            put(value.size());
            for (const auto& item : value) {
                put(item);
            }
        } else {
            fields(*this, value);
        }
    }
};

/// The other side sent something that is no message.
struct Garbled : std::exception {};

/// One message that has arrived. Reading past its end throws Garbled.
class Message {
public:
    explicit Message(std::string_view bytes) : rest_(bytes) { get(kind_); }

    Kind kind() const { return kind_; }

    template <typename... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

private:
    void get_bytes(void* data, std::size_t size) {
        if (size > rest_.size()) throw Garbled();
        if (size > 0) std::memcpy(data, rest_.data(), size);
        rest_.remove_prefix(size);
    }

    std::size_t get_count() {
        std::uint64_t count = 0;
        get(count);
        if (count > rest_.size()) throw Garbled();
        return count;
    }

    template <std::size_t Size>
    void get(std::array<double, Size>& numbers) {
        get_bytes(numbers.data(), sizeof numbers);
    }

    template <typename Value>
    void get(std::optional<Value>& value) {
        value.reset();
        if (get_count() > 0) get(value.emplace());
    }

    template <typename Value>
    void get(std::shared_ptr<const Value>& shared) {
        std::optional<Value> value;
        get(value);
        shared = value ? std::make_shared<const Value>(std::move(*value)) : nullptr;
    }

    template <typename Value>
    void get(Value& value) {
        if constexpr (std::same_as<Value, double> || std::same_as<Value, std::uint64_t>) {
            get_bytes(&value, sizeof value);
        } else if constexpr (std::is_scalar_v<Value>) {
            std::uint64_t number = 0;
            get(number);
            value = static_cast<Value>(number);
        } else if constexpr (std::same_as<Value, std::string> || std::same_as<Value, std::vector<double>>) {
            value.resize(get_count());
            get_bytes(value.data(), std::span(value).size_bytes());
        } else if constexpr (requires { value.size(); }) {
            value.resize(get_count());
            for (auto& item : value) {
                get(item);
            }
        } else {
            fields(*this, value);
        }
    }

    std::string_view rest_;
    Kind kind_{};
};

/// Cuts what comes from a pipe into messages.
class Inbox {
public:
    explicit Inbox(int descriptor) : descriptor_(descriptor) {}

    /// Reads once, which may block. False if the other end has closed.
    bool fill();
    /// The next whole message, which lasts until the next `fill`. Throws Garbled.
    std::optional<Message> take();

private:
    int descriptor_;
    std::vector<char> buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
};

}  // namespace simrob::host::wire
