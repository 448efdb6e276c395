#include "io/editing/tree_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/model/fields.hpp"
#include "io/editing/entry_writer.hpp"
#include "io/editing/plan_editor.hpp"
#include "io/scenario/overrides.hpp"
#include "io/scenario/robot_reader.hpp"
#include "io/scenario/world_reader.hpp"
#include "io/yaml/draws.hpp"
#include "io/yaml/merge.hpp"

namespace simrob::host {
namespace {

/// A path moves with it.
void place_object(Value& item, const Pose& pose) {
    write_pose(item, pose);
    Value* path = item.find("path");
    if (path == nullptr) return;
    std::vector<Vec3> points;
    std::ranges::transform(Fields(*path).required("points").as_list(), std::back_inserter(points), read_point);
    const Vec3 shift = pose.position - points.front();
    std::ranges::for_each(points, [&](Vec3& point) { point += shift; });
    write_points(*path, "points", points);
    item.take("at");
}

/// Without a height, a robot starts on the surface that it finds near z = 0.
void place_robot(Value& entry, Vec3 at, double yaw) {
    constexpr double spring_travel = 0.05;  // m
    if (std::abs(at.z()) < spring_travel) at.z() = 0;
    write_pose(entry, {at, rotation_from(yaw)});
}

class TreeEditor {
public:
    TreeEditor(Value& tree, AssetCache& assets) : tree_(tree), assets_(assets) {}

    void operator()(const edit::AddObject& add) {
        if (named_item(objects(), add.object) != nullptr) return;
        Value& item = append_item(objects(), add.object);
        write_size(item, add.shape.kind, 2 * add.shape.half_size);
        write_pose(item, {add.at});
    }

    void operator()(const edit::PlaceObject& place) {
        if (Value* item = object(place.object)) place_object(*item, place.pose);
    }

    void operator()(const edit::ResizeObject& resize) {
        Value* item = object(resize.object);
        if (item == nullptr) return;
        const Shape::Kind kind = item->find("cylinder") != nullptr ? Shape::Kind::cylinder
                                 : item->find("sphere") != nullptr ? Shape::Kind::sphere
                                                                   : Shape::Kind::box;
        write_size(*item, kind, resize.size);
        item->take("looks");  // they would still show the old size
        place_object(*item, resize.pose);
    }

    void operator()(const edit::SetPath& set) {
        Value* item = object(set.object);
        if (item == nullptr) return;
        item->take("path");
        if (!set.path.points.empty()) write_point(*item, "at", set.path.points.front());
        item->take("on_ground");
        // An object on a path cannot be pushed, so its mass waits until it is off the path again.
        if (item->find("mass") != nullptr) shelved_masses_[set.object] = item->take("mass");
        if (set.path.points.size() < 2) {
            if (auto shelved = shelved_masses_.extract(set.object)) item->put(shelved.mapped());
            return;
        }
        Value& path = entry_of(*item, "path", Value::Kind::map);
        write_points(path, "points", set.path.points);
        write_number(path, "speed", set.path.speed, 0);
        item->take("at");
    }

    void operator()(const edit::RemoveObject& remove) {
        const Value* item = object(remove.object);
        if (item == nullptr) return;
        objects().children.erase(objects().children.begin() + (item - objects().children.data()));
        sources_.clear();
        Value* events = tree_.find("camera");
        if (events == nullptr || robot(remove.object) != nullptr) return;
        const auto names_it = [&](const Value* holder, const char* key) {
            const Value* name = holder != nullptr ? holder->find(key) : nullptr;
            return name != nullptr && lower_case(name->text) == lower_case(remove.object);
        };
        std::erase_if(events->children, [&](const Value& event) {
            const Value* when = event.find("when");
            return names_it(&event, "watch") || names_it(when, "who") || names_it(when, "near") ||
                   names_it(when, "far");
        });
    }

    void operator()(const edit::CopyObject& copy) {
        const Value* original = object(copy.original);
        if (original == nullptr || named_item(objects(), copy.object) != nullptr) return;
        Value& item = append_copy(objects(), *original, copy.object);
        item.take("landmark");  // its number tells the original from all others
        place_object(item, copy.pose);
    }

    void operator()(const edit::SetObjectKey& set) {
        Value* item = object(set.object);
        if (item == nullptr) return;
        if (set.key == "resolution") item->take("size");
        write_text(*item, set.key, set.value);
    }

    void operator()(const edit::AddFile& add) {
        if (named_item(objects(), add.object) != nullptr) return;
        const char* key = std::array{"mesh", "map", "sdf"}.at(static_cast<std::size_t>(add.content));
        Value& item = append_item(objects(), add.object);
        write_text(item, key, add.file.generic_string());
        if (!add.at.isZero()) write_point(item, "at", add.at);
        if (add.content == FileContent::mesh) write_flag(item, "on_ground", true);
        if (add.content == FileContent::map) {
            write_number(item, "height", 1, 0);
            const bool has_scale = !assets_.walls(*item.find(key), true).map->cell_size.isZero();
            if (!has_scale) write_text(item, "resolution", "5cm");
        }
        if (!add.moves_robots) return;
        for (Value& entry : robots().children) {
            write_text(entry, "at", "free");
        }
    }

    void operator()(const edit::SetPolyline& set) { set_polyline(tree_, set); }
    void operator()(const edit::RemovePolyline& remove) { remove_polyline(tree_, remove); }
    void operator()(const edit::SetTask& set) { set_task(tree_, set); }
    void operator()(const edit::SetDuration& set) { write_number(tree_, "duration", set.seconds, default_duration); }

    void operator()(const edit::SetModel& set) {
        Value* entry = robot(set.robot);
        if (entry == nullptr && !set.at) return;
        if (entry == nullptr) {
            entry = &append_item(robots(), set.robot);
            place_robot(*entry, *set.at, 0);
        }
        Value model = resolve_model(Value::scalar(set.model, {}, "model"), assets_);
        drop_removed(model);
        model = draw_values(model, 0);
        for (const char* key : model_keys) {
            entry->take(key);
            if (const Value* value = model.find(key)) entry->put(*value);
        }
    }

    void operator()(const edit::CopyRobot& copy) {
        const Value* original = robot(copy.original);
        if (original == nullptr || robot(copy.robot) != nullptr) return;
        Value& entry = append_copy(robots(), *original, copy.robot);
        entry.take("landmark");
        place_robot(entry, copy.pose.position, copy.pose.yaw());
    }

    void operator()(const edit::RemoveRobot& remove) {
        std::erase_if(robots().children, [&](const Value& entry) { return entry.item_name() == remove.robot; });
    }

    void operator()(const edit::PlaceRobot& place) {
        if (Value* entry = robot(place.robot)) place_robot(*entry, place.pose.position, place.pose.yaw());
    }

    void operator()(const edit::AddSensor& add) {
        Value* entry = robot(add.robot);
        if (entry == nullptr || sensor(add.robot, add.sensor) != nullptr) return;
        Value& item = append_item(entry_of(*entry, "sensors", Value::Kind::list), add.sensor);
        write_text(item, "preset", add.preset);
        write_pose(item, add.pose);
    }

    void operator()(const edit::PlaceSensor& place) {
        Value* item = sensor(place.robot, place.sensor);
        if (item == nullptr) return;
        write_pose(*item, place.pose);
        const Value* link = item->find("link");
        const Value* frames = robot(place.robot)->find("frames");
        if (link == nullptr || frames == nullptr) return;
        const auto frame = std::ranges::find(frames->children, lower_case(link->text),
                                             [](const Value& one) { return lower_case(one.item_name()); });
        if (frame == frames->children.end()) return;
        item->take("link");  // the pose is now given on the link that the frame is on
        if (const Value* carrier = frame->find("link")) item->put(*carrier);
    }

    void operator()(const edit::RemoveSensor& remove) {
        const Value* item = sensor(remove.robot, remove.sensor);
        if (item == nullptr) return;
        std::vector<Value>& all = robot(remove.robot)->find("sensors")->children;
        all.erase(all.begin() + (item - all.data()));
    }

    void operator()(const edit::ChooseController& choose) {
        if (Value* entry = robot(choose.robot))
            set_by_path(*entry, "controller", Value::scalar(choose.controller, by_hand_));
    }

    void operator()(const edit::SetParam& set) {
        Value* entry = robot(set.robot);
        if (entry == nullptr) return;
        if (Value* inherited = entry->find(inherited_params_key)) inherited->take(set.key);
        Value& params = entry_of(*entry, "params", Value::Kind::map);
        params.take(set.key);
        if (!set.typed.empty()) params.children.emplace_back(parse_typed_value(set.typed, by_hand_)).key = set.key;
    }

    /// After all items that stand for many places.
    void operator()(const edit::SetPlaceKey& set) {
        Value& places = entry_of(tree_, "places", Value::Kind::list);
        const auto last = std::find_if(places.children.rbegin(), places.children.rend(), [&](const Value& item) {
            return item.item_name().empty() || item.item_name() == set.subject;
        });
        const bool is_own = last != places.children.rend() && last->item_name() == set.subject;
        write_text(is_own ? *last : append_item(places, set.subject), set.key, set.value);
    }

    void operator()(const edit::AddEvent& add) {
        Value& events = entry_of(tree_, "events", Value::Kind::list);
        std::erase_if(events.children, [&](const Value& item) { return item.item_name() == add.event; });
        Value& event = append_item(events, add.event);
        write_number(entry_of(event, "when", Value::Kind::map), "time", add.time, infinity);
        event.children.emplace_back(add.action).key = "then";
    }

private:
    Value& robots() { return entry_of(tree_, "robots", Value::Kind::list); }
    Value* robot(const std::string& name) { return named_item(robots(), name); }
    Value& objects() { return entry_of(entry_of(tree_, "world", Value::Kind::map), "objects", Value::Kind::list); }

    /// The item of an object, which may have no name or stand in a row. Such a row is taken apart.
    Value* object(const std::string& name) {
        Value* named = named_item(objects(), name);
        if (named != nullptr && named->find("row") == nullptr && named->find("sdf") == nullptr) return named;
        if (!sources_.contains(name)) find_sources();
        const auto source = sources_.find(name);
        if (source == sources_.end()) return nullptr;
        Value& item = objects().children[source->second];
        if (const Value* file = item.find("sdf"))
            throw InputError({}, fmt::format("'{}' comes from '{}'; change it there", name, file->text));
        if (item.find("row") == nullptr) return &item;
        take_row_apart(source->second);
        return object(name);
    }

    /// One without a name goes by its type, which its preset may give.
    Value* sensor(const std::string& robot_name, const std::string& name) {
        Value* entry = robot(robot_name);
        if (entry == nullptr || entry->find("sensors") == nullptr) return nullptr;
        for (Value& item : entry->find("sensors")->children) {
            const Value* preset = item.find("preset");
            Value whole = preset != nullptr ? assets_.read_document(*preset, FileKind::preset) : item;
            std::ranges::for_each(item.children, [&](const Value& own) { whole.put(own); });
            const std::string given = whole.item_name();
            if (given.empty() ? lower_case(Fields(whole).required("type").text) == name : given == name) return &item;
        }
        return nullptr;
    }

    std::vector<Object> read_objects(std::vector<Value> items) {
        Value world = Value::empty(Value::Kind::map, by_hand_);
        entry_of(world, "objects", Value::Kind::list).children = std::move(items);
        return read_world(world, assets_).objects;
    }

    void find_sources() {
        const std::vector<Value>& items = objects().children;
        const std::vector<Object> read = read_objects(items);
        sources_.clear();
        std::size_t next = 0;
        for (std::size_t i = 0; i < items.size(); ++i) {
            const bool is_single = items[i].find("row") == nullptr && items[i].find("sdf") == nullptr;
            for (std::size_t count = is_single ? 1 : read_objects({items[i]}).size(); count > 0; --count) {
                sources_[read[next++].name] = i;
            }
        }
    }

    /// Each of its objects gets an item of its own, and keeps its name and its pose.
    void take_row_apart(std::size_t index) {
        std::vector<Value>& items = objects().children;
        const std::vector<Object> read = read_objects({items[index]});
        std::vector<Value> parts = items[index].take("row").children;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (!parts[i].item_name().empty()) write_text(parts[i], "name", read[i].name);
            parts[i].take("gap");
            parts[i].key = "objects";
            write_pose(parts[i], read[i].geom.pose);
        }
        items.insert(items.erase(items.begin() + static_cast<std::ptrdiff_t>(index)), parts.begin(), parts.end());
        sources_.clear();
    }

    Value& tree_;
    AssetCache& assets_;
    Location by_hand_;
    std::map<std::string, Value> shelved_masses_;
    std::map<std::string, std::size_t> sources_;  ///< for each object's name, the index of its item
};

}  // namespace

Value with_edits(Value tree, std::span<const Edit> edits, AssetCache& assets) {
    TreeEditor editor(tree, assets);
    for (const Edit& change : edits) {
        std::visit(editor, change);
    }
    return tree;
}

const Value* find_robot(const Value& tree, const std::string& name) {
    const std::vector<Value>& robots = Fields(tree).required("robots").children;
    const auto entry = std::ranges::find(robots, name, &Value::item_name);
    return entry != robots.end() ? &*entry : nullptr;
}

}  // namespace simrob::host
