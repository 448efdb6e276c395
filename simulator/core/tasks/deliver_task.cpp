// Bring an object to a place, by pushing or carrying it.
#include <fmt/format.h>

#include "core/model/letter_case.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class DeliverTask final : public Task {
public:
    DeliverTask(Fields& fields, const Subject& subject)
        : to_(read_point(fields.required("to"))),
          has_height_(fields.required("to").children.size() == 3),
          within_(fields.number("within", rule::length.positive(), 0.5)),
          must_put_down_(fields.flag("put_down", false)),
          allow_contact_(fields.flag("allow_contact", false)) {
        const std::vector<Object>& objects = subject.world_state.scenario().world.objects;
        std::vector<std::string> names(objects.size());
        std::ranges::transform(objects, names.begin(), &Object::name);
        const Value& name = fields.required("object");
        const Object& object = objects[find_name(names, name, "object")];
        if (object.mass == 0) name.fail(fmt::format("'{}' cannot be moved; give it a `mass`", object.name));
        name_ = object.name;
        first_place_ = last_place_ = centre_of(*find_load(subject));
        if (miss() <= within_)
            fields.required("to").fail(
                fmt::format("'{}' starts within {:g} m of its target; make `within` smaller", name_, within_));
        if (const Value& engine = subject.world_state.scenario().engine; lower_case(engine.text) == "kinematic")
            engine.fail("nothing can be pushed or carried in this engine, so `deliver` needs the engine ode");
        if (const Value* frame = fields.optional("hand_goal")) {
            const Handover handover(*frame, subject);
            briefing_.push_back(has_height_ ? handover.point_in_space("goal", to_)
                                            : handover.point("goal", to_.head<2>()));
        }
    }

    std::optional<Verdict> watch(const Subject& subject, double time) override {
        if (std::optional<Verdict> failure = subject.accident(true)) return failure;
        const MovingBody* load = find_load(subject);
        if (load == nullptr) return Verdict{false, fmt::format("'{}' is no longer in the world", name_)};
        bool is_held = false;
        for (std::size_t link = 0; link < subject.model.links.size(); ++link) {
            for (const Contact& contact : subject.vehicle.pressing_on(link)) {
                is_held = is_held || contact.other == load->id;
                if (contact.other != load->id && !allow_contact_ && subject.vehicle.contacts() > 0 &&
                    !is_footing(subject, link))
                    return Verdict{false, "it touched " + subject.world_state.name_of(contact.other)};
            }
        }
        constexpr double creep = 5e-3;  // m/s
        if (is_held || load->motion.linear.norm() + load->radius * load->motion.angular.norm() > creep)
            rested_since_ = time;
        last_place_ = centre_of(*load);
        greatest_lift_ = std::max(greatest_lift_, last_place_.z() - first_place_.z());
        constexpr double least_rest = 0.5;  // s
        if (miss() > within_ || (must_put_down_ && time - rested_since_ < least_rest)) return std::nullopt;
        return Verdict{true, fmt::format("it delivered '{}'", name_)};
    }

    Verdict conclude(const Subject& /*subject*/, double time) override {
        if (miss() > within_) {
            const bool has_moved = (last_place_ - first_place_).norm() > 0.01;
            return {false, fmt::format("'{}' {} {:.2f} m from its target, but had to come within {:g} m", name_,
                                       has_moved ? "ended" : "was never moved. It is", miss(), within_)};
        }
        if (rested_since_ < time) return {true, fmt::format("it delivered '{}'", name_)};
        return {
            false,
            fmt::format("'{}' was at its target, but had to stay still there, with the robot not touching it", name_)};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        return {{"time", time},
                {"goal_distance", miss()},
                {"distance", subject.vehicle.distance},
                {"lift", greatest_lift_}};
    }

    double progress(const Subject& subject) const override {
        return -miss() - (subject.vehicle.pose.position - last_place_).head<2>().norm() / 2;
    }

    std::vector<Value> briefing() const override { return briefing_; }
    std::vector<Target> targets() const override { return {{to_.head<2>(), within_, to_.z()}}; }

    std::string instructions() const override {
        return fmt::format("Bring '{}' to within {:.3g} m of ({:.4g} m, {:.4g} m).{}{}", name_, within_, to_.x(),
                           to_.y(), must_put_down_ ? " Put it down there, and let go of it." : "",
                           allow_contact_ ? "" : " Do not touch anything else.");
    }

    std::string status(const Subject& /*subject*/) const override {
        return fmt::format("'{}' is {:.2f} m from its goal.", name_, miss());
    }

private:
    /// By its name, since an edit of the world may give it another number.
    const MovingBody* find_load(const Subject& subject) const {
        const WorldState& world_state = subject.world_state;
        const auto found = std::ranges::find_if(
            world_state.objects, [&](const MovingBody& body) { return world_state.object_of(body).name == name_; });
        return found != world_state.objects.end() ? &*found : nullptr;
    }

    static Vec3 centre_of(const MovingBody& body) { return body.pose.to_parent(body.extent.center()); }

    static bool is_footing(const Subject& subject, std::size_t link) {
        const Vehicle& vehicle = subject.vehicle;
        return link >= vehicle.first_limb_link() && vehicle.limbs[link - vehicle.first_limb_link()].is_foot;
    }

    double miss() const { return has_height_ ? (last_place_ - to_).norm() : (last_place_ - to_).head<2>().norm(); }

    std::string name_;
    Vec3 to_;
    bool has_height_;
    double within_;
    bool must_put_down_;
    bool allow_contact_;
    std::vector<Value> briefing_;

    Vec3 first_place_;
    Vec3 last_place_;
    double rested_since_ = 0;
    double greatest_lift_ = 0;
};

const Registered<DeliverTask> deliver_kind("deliver", "Bring an object to a place");

}  // namespace
}  // namespace simrob::host
