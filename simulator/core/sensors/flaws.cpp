#include "core/sensors/flaws.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/schedule.hpp"

namespace simrob::host {
namespace {

/// One number for all values, if they are of one dimension, or a mapping from their names.
std::vector<double> read_per_measurand(const Value* given, const std::vector<Measurand>& measurands, double least) {
    if (given == nullptr) return {};
    const auto first = std::ranges::find(measurands, false, &Measurand::is_label);
    if (first == measurands.end()) given->fail("this sensor's values are not measurements; remove the key");

    std::vector<double> numbers;
    if (given->is_map()) {
        Fields fields(*given);
        for (const auto& [name, dimension, is_label] : measurands) {
            numbers.push_back(is_label ? 0 : fields.number(name, {dimension, least}, 0));
        }
        fields.finish();
        return numbers;
    }
    for (const auto& [name, dimension, is_label] : measurands) {
        if (!is_label && dimension != first->dimension) {
            given->fail(fmt::format("this sensor's values have different units; name one, as in {{{}: 0.01}}", name));
        }
        numbers.push_back(is_label ? 0 : NumberRule{dimension, least}.read(*given));
    }
    return numbers;
}

/// The shift is along the link's axes, and the turn about the sensor's own.
Pose read_true_pose(const Value* mount_error, const Pose& described) {
    if (mount_error == nullptr) return described;
    Fields fields(*mount_error);
    const Pose error = fields.pose();
    fields.finish();
    return {described.position + error.position, described.rotation * error.rotation};
}

std::string bytes_of(const ImageFormat& format, std::span<const float> numbers) {
    if (format.is_float) return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
    std::string bytes(numbers.size(), 0);
    std::ranges::transform(numbers, bytes.begin(), [](float number) {
        const float level = std::min(std::max(0.0F, number + 0.5F), 255.0F);  // in this order, NaN gives 0
        return static_cast<char>(static_cast<int>(level));
    });
    return bytes;
}

}  // namespace

Flaws::Fault Flaws::read_fault(const Value& description) {
    Fields fields(description);
    fields.required("type");
    Fault fault{fields.choice("type", {"stuck", "dead"}) == "dead", fields.number("from", rule::time, 0)};
    fault.until = fields.number("until", rule::time.at_least(fault.from), infinity);
    fields.finish();
    return fault;
}

Flaws::Flaws(Fields& fields, Sensor& sensor)
    : true_pose_(read_true_pose(fields.optional("mount_error"), sensor.spec.pose)),
      bias_(read_per_measurand(fields.optional("bias"), sensor.measurands, -1e6)),
      resolution_(read_per_measurand(fields.optional("resolution"), sensor.measurands, 0)),
      latency_(fields.number("latency", rule::time.between(0, 10), 0)) {
    const Value& faults = fields.section("faults");
    for (const Value& fault : faults.is_map() ? std::vector{faults} : faults.as_list()) {
        faults_.push_back(read_fault(fault));
    }
    std::ranges::stable_sort(faults_, std::greater(), &Fault::from);
    if (resolution_.size() == 1) sensor.spec.properties.push_back({"resolution", resolution_.front()});
    if (latency_ > 0) sensor.spec.properties.push_back({"latency", latency_});
}

void Flaws::distort(const Sensor& sensor, std::vector<double>& values) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!bias_.empty()) values[i] += bias_[i % bias_.size()];
        const double step = resolution_.empty() ? 0 : resolution_[i % resolution_.size()];
        constexpr double finest = 1e-12;
        if (step > finest) values[i] = std::round(values[i] / step) / (1 / step);  // 1.2, not 1.2000000000000002
    }
    sensor.confine(values);
}

const Flaws::Fault* Flaws::fault_at(double time) const {
    const auto fault = std::ranges::find_if(faults_, [now = time + time_tolerance](const Fault& scheduled) {
        return now >= scheduled.from && now < scheduled.until;
    });
    return fault != faults_.end() ? &*fault : nullptr;
}

bool Flaws::is_dead(double time) const {
    const Fault* fault = fault_at(time);
    return fault != nullptr && fault->is_dead;
}

void Flaws::apply(const Sensor& sensor, double time, std::vector<double>& values) {
    if (!bias_.empty() || !resolution_.empty()) distort(sensor, values);
    if (faults_.empty()) return;

    const Fault* fault = fault_at(time);
    if (fault == nullptr || !last_sound_) last_sound_ = values;
    if (fault == nullptr) return;
    if (!fault->is_dead) {
        values = *last_sound_;
    } else if (sensor.spec.lists_records) {
        values.clear();
    } else {
        std::ranges::fill(values, invalid);
    }
}

std::shared_ptr<const std::string> Flaws::apply(const ImageFormat& format, double time, std::span<float> numbers) {
    const double step = resolution_.empty() ? 0 : resolution_.front();
    for (std::size_t i = 0; i < numbers.size() && (!bias_.empty() || step > 0); ++i) {
        const double value = numbers[i] + (bias_.empty() ? 0 : bias_.front());
        numbers[i] = static_cast<float>(step > 1e-12 ? std::round(value / step) * step : value);
    }
    const Fault* fault = fault_at(time);
    if (fault == nullptr || !last_image_) last_image_ = std::make_shared<const std::string>(bytes_of(format, numbers));
    if (fault == nullptr || !fault->is_dead) return last_image_;
    std::ranges::fill(numbers, NAN);
    return std::make_shared<const std::string>(bytes_of(format, numbers));
}

}  // namespace simrob::host
