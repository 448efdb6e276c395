#include "core/model/run_spec.hpp"

#include "core/model/units.hpp"

namespace simrob::host {

Setting::Setting(std::string dotted_path, double number)
    : Setting(std::move(dotted_path), Quantity{number}.to_text()) {}

Overrides Overrides::followed_by(const Overrides& later) const {
    Overrides all = *this;
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    append(all.robots, later.robots);
    append(all.controllers, later.controllers);
    append(all.params, later.params);
    append(all.values, later.values);
    append(all.robot_values, later.robot_values);
    if (later.duration) all.duration = later.duration;
    return all;
}

}  // namespace simrob::host
