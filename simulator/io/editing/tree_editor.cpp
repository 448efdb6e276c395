#include "io/editing/tree_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/model/fields.hpp"
#include "io/scenario/overrides.hpp"
#include "io/scenario/world_reader.hpp"
#include "io/yaml/mapping_writer.hpp"
#include "io/yaml/merge.hpp"

namespace simrob::host {
namespace {

/// To a micrometre, so that a saved file is fit to read.
double tidied(double number) {
    return std::round(number * 1e6) / 1e6;
}

Vec3 tidied(const Vec3& point) {
    return {tidied(point.x()), tidied(point.y()), tidied(point.z())};
}

/// Lays a writer's entries over an item's.
void amend(Value& item, const MappingWriter& entries) {
    for (const Value& entry : entries.mapping.children) {
        item.put(entry);
    }
}

void write_pose(Value& item, const Pose& pose) {
    MappingWriter entries(item.location);
    entries.point("at", tidied(pose.position));
    for (const auto& [key, angle] : {std::pair{"yaw", pose.yaw()}, {"pitch", pose.pitch()}, {"roll", pose.roll()}}) {
        const double degrees = std::round(angle / degree * 1e4) / 1e4;
        if (degrees != 0) {
            entries.text(key, fmt::format("{}deg", degrees));
        } else {
            item.take(key);
        }
    }
    amend(item, entries);
    item.take("on_ground");
}

void write_size(Value& item, Shape::Kind kind, const Vec3& exact_size) {
    const Vec3 size = tidied(exact_size);
    MappingWriter entries(item.location);
    if (item.find("mesh") != nullptr) {
        item.take("scale");
        entries.point("size", size);
    } else if (kind == Shape::Kind::box) {
        entries.point("box", size);
    } else if (kind == Shape::Kind::cylinder) {
        entries.section("cylinder",
                        MappingWriter(item.location).number("radius", size.x() / 2).number("height", size.z()));
    } else {
        entries.number("sphere", size.x() / 2);
    }
    amend(item, entries);
}

void write_points(Value& path, const std::vector<Vec3>& points) {
    Value& list = path.put(Value::empty(Value::Kind::list, path.location, "points"));
    for (const Vec3& point : points) {
        list.children.push_back(MappingWriter(path.location).point("points", tidied(point)).mapping.take("points"));
    }
}

/// It is created if it is absent or empty.
Value& entry_of(Value& mapping, const std::string& key, Value::Kind kind) {
    Value* entry = mapping.find(key);
    return entry != nullptr && !entry->is_null() ? *entry : mapping.put(Value::empty(kind, mapping.location, key));
}

Value* named_item(Value& list, const std::string& name) {
    const auto item = std::ranges::find(list.children, name, &Value::item_name);
    return item != list.children.end() ? &*item : nullptr;
}

class TreeEditor {
public:
    TreeEditor(Value& tree, AssetCache& assets) : tree_(tree), assets_(assets) {}

    void operator()(const edit::AddObject& add) {
        if (object(add.object) != nullptr) return;
        Value& item = objects().children.emplace_back(MappingWriter(by_hand_).text("name", add.object).mapping);
        write_size(item, add.shape.kind, 2 * add.shape.half_size);
        write_pose(item, {add.at});
    }

    void operator()(const edit::PlaceObject& place) {
        Value* item = object(place.object);
        if (item == nullptr) return;
        write_pose(*item, place.pose);
        if (Value* path = item->find("path")) {
            std::vector<Vec3> points;
            std::ranges::transform(Fields(*path).required("points").as_list(), std::back_inserter(points), read_point);
            const Vec3 shift = place.pose.position - points.front();
            std::ranges::for_each(points, [&](Vec3& point) { point += shift; });
            write_points(*path, points);
        }
    }

    void operator()(const edit::ResizeObject& resize) {
        Value* item = object(resize.object);
        if (item == nullptr) return;
        const Shape::Kind kind = item->find("cylinder") != nullptr ? Shape::Kind::cylinder
                                 : item->find("sphere") != nullptr ? Shape::Kind::sphere
                                                                   : Shape::Kind::box;
        write_size(*item, kind, resize.size);
        (*this)(edit::PlaceObject{resize.object, resize.pose});
    }

    void operator()(const edit::SetPath& set) {
        Value* item = object(set.object);
        if (item == nullptr) return;
        item->take("path");
        if (!set.path.points.empty())
            amend(*item, MappingWriter(by_hand_).point("at", tidied(set.path.points.front())));
        item->take("on_ground");
        // An object on a path cannot be pushed, so its mass waits until it is off the path again.
        if (item->find("mass") != nullptr) shelved_masses_[set.object] = item->take("mass");
        if (set.path.points.size() < 2) {
            if (auto shelved = shelved_masses_.extract(set.object)) item->put(shelved.mapped());
            return;
        }
        Value& path = entry_of(*item, "path", Value::Kind::map);
        write_points(path, set.path.points);
        amend(path, MappingWriter(by_hand_).number("speed", tidied(set.path.speed)));
    }

    void operator()(const edit::RemoveObject& remove) {
        object(remove.object);  // refuses one that is imported
        std::erase_if(objects().children, [&](const Value& item) { return item.item_name() == remove.object; });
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

    void operator()(const edit::PlaceRobot& place) {
        if (Value* entry = robot(place.robot))
            write_pose(*entry, {place.pose.position, rotation_from(place.pose.yaw())});
    }

    void operator()(const edit::AddSensor& add) {
        Value* entry = robot(add.robot);
        if (entry == nullptr || sensor(add.robot, add.sensor) != nullptr) return;
        Value item = MappingWriter(by_hand_).text("name", add.sensor).text("preset", add.preset).mapping;
        item.key = "sensors";
        write_pose(item, add.pose);
        entry_of(*entry, "sensors", Value::Kind::list).children.push_back(std::move(item));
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

    /// In an item of its own after all others, since one item may stand for many places.
    void operator()(const edit::SetPlaceKey& set) {
        std::vector<Value>& places = entry_of(tree_, "places", Value::Kind::list).children;
        std::erase_if(places, [&](const Value& item) {
            return item.item_name() == set.subject && item.children.size() == 2 && item.find(set.key) != nullptr;
        });
        places.push_back(MappingWriter(by_hand_).text("name", set.subject).text(set.key, set.value).mapping);
    }

    void operator()(const edit::AddEvent& add) {
        std::vector<Value>& events = entry_of(tree_, "events", Value::Kind::list).children;
        std::erase_if(events, [&](const Value& item) { return item.item_name() == add.event; });
        Value& event =
            events.emplace_back(MappingWriter(by_hand_)
                                    .text("name", add.event)
                                    .section("when", MappingWriter(by_hand_).number("time", tidied(add.time)))
                                    .mapping);
        event.children.emplace_back(add.action).key = "then";
    }

private:
    Value* robot(const std::string& name) { return named_item(entry_of(tree_, "robots", Value::Kind::list), name); }

    Value* object(const std::string& name) {
        Value& list = objects();
        if (const auto file = imported_.find(name); file != imported_.end())
            throw InputError({}, fmt::format("'{}' comes from '{}'; change it there", name, file->second));
        return named_item(list, name);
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

    /// Each stands on its own, and has its name.
    Value& objects() {
        Value& world = entry_of(tree_, "world", Value::Kind::map);
        Value& list = entry_of(world, "objects", Value::Kind::list);
        if (std::exchange(is_spelt_out_, true)) return list;

        const std::vector<Object> read = read_world(world, assets_).objects;
        std::size_t next = 0;
        for (const Value& listed : std::exchange(list.children, {})) {
            if (const Value* file = listed.find("sdf")) {
                Value alone = Value::empty(Value::Kind::map, by_hand_);
                entry_of(alone, "objects", Value::Kind::list).children = {listed};
                for (std::size_t count = read_world(alone, assets_).objects.size(); count > 0; --count) {
                    imported_[read[next++].name] = file->text;
                }
                list.children.push_back(listed);
                continue;
            }
            const Value* row = listed.find("row");
            for (Value item : row != nullptr ? row->children : std::vector{listed}) {
                const Object& object = read[next++];
                item.take("name");
                item.children.insert(item.children.begin(), Value::scalar(object.name, item.location, "name"));
                item.take("gap");
                if (row != nullptr) write_pose(item, object.geom.pose);
                list.children.push_back(std::move(item));
            }
        }
        return list;
    }

    Value& tree_;
    AssetCache& assets_;
    Location by_hand_;
    std::map<std::string, Value> shelved_masses_;
    std::map<std::string, std::string> imported_;  ///< the objects of SDF files, each with its file
    bool is_spelt_out_ = false;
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
