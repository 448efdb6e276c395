#include "io/scenario/robot_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/scenario/body_reader.hpp"
#include "io/scenario/geom_reader.hpp"
#include "io/yaml/mapping_writer.hpp"
#include "io/yaml/merge.hpp"

namespace simrob::host {
namespace {

Value read_link_name(Fields& fields) {
    const Value* link = fields.optional("link");
    return link != nullptr ? *link : Value::scalar("body", {});
}

Look read_look(const Value& item, AssetCache& assets) {
    Fields fields(item);
    const auto link = read_link_name(fields);
    return {read_visual(fields, assets), link};
}

Frame read_frame(const Value& item) {
    Fields fields(item);
    Frame frame{fields.required("name").as_text(), fields.pose(), read_link_name(fields)};
    fields.finish();
    return frame;
}

/// The sensor's own keys, laid over those of its preset.
Value unfold_preset(const Value& sensor, AssetCache& assets) {
    const Value* name = sensor.find("preset");
    if (name == nullptr) return sensor;
    Value unfolded = assets.read_document(*name, FileKind::preset);
    if (const Value* inner = unfolded.find("preset"))
        inner->fail("a preset builds on another with `extends`; write `extends` instead of `preset`");
    const Value* type = sensor.find("type");
    const Value* preset_type = unfolded.find("type");
    if (type != nullptr && preset_type != nullptr && lower_case(type->text) != lower_case(preset_type->text)) {
        type->fail(fmt::format("the preset '{}' is of the type {}; remove `type`", name->text, preset_type->text));
    }
    for (const Value& entry : sensor.children) {
        unfolded.put(entry);
    }
    unfolded.location = sensor.location;
    unfolded.key = sensor.key;
    return unfolded;
}

}  // namespace

Value resolve_model(const Value& model, AssetCache& assets) {
    Value tree =
        model.is_map() ? assets.resolve_extends(model, FileKind::robot) : assets.read_document(model, FileKind::robot);
    if (tree.find("robots") != nullptr)
        model.fail("this is a scenario, not a robot; name a file with a `drive` or `links`");
    Fields fields(tree);
    for (const char* key : model_keys) {
        fields.section(key);
    }
    for (const char* key : {"name", "kinds", "let", "urdf", "sdf", "extends", "version"}) {
        fields.section(key);
    }
    fields.finish();
    return tree;
}

RobotDescription read_robot(Fields& fields, AssetCache& assets) {
    RobotDescription robot;
    robot.limbs = read_limbs(fields.section("links"), assets);
    robot.is_fixed = fields.flag("fixed", false);
    robot.kinds = assets.kinds(fields.section("kinds"));
    if (robot.limbs.empty() || fields.optional("drive") != nullptr) {
        robot.drive = fields.required("drive");
    } else {
        robot.drive = MappingWriter(fields.mapping().location).text("type", "none").mapping;
    }
    if (robot.drive.find("wheel_mesh") != nullptr) {
        robot.wheel_mesh = assets.mesh(robot.drive.take("wheel_mesh"), std::nullopt);
    }
    read_body(fields, assets, robot);
    for (const Value& item : fields.section("looks").as_list()) {
        robot.looks.push_back(read_look(item, assets));
    }
    for (const Value& item : fields.section("frames").as_list()) {
        robot.frames.push_back(read_frame(item));
    }
    robot.servos = fields.section("servos").as_list();
    std::vector<Value> sensors;
    for (const Value& sensor : fields.section("sensors").as_list()) {
        sensors.push_back(unfold_preset(sensor, assets));
    }
    robot.sensors = std::make_shared<std::vector<Value>>(std::move(sensors));
    return robot;
}

}  // namespace simrob::host
