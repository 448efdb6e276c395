#include "io/editing/document_patch.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <optional>

#include "io/editing/entry_writer.hpp"
#include "io/editing/text_patch.hpp"
#include "io/scenario/robot_reader.hpp"
#include "io/yaml/expression.hpp"
#include "io/yaml/merge.hpp"

namespace simrob::host {
namespace {

using Items = std::vector<Value>;
using Index = std::optional<std::size_t>;

bool is_plain_mapping(const Value& value) {
    return value.is_map() && !is_random_draw(value);
}

bool holds_items(const Value& value) {
    return value.is_list() && !value.children.empty() && std::ranges::all_of(value.children, &Value::is_map);
}

Value removal_mark(const std::string& key) {
    return {Value::Kind::map, {}, key, {}, {Value::scalar("true", {}, "remove")}};
}

/// The index of the first item from `first` on that passes the test.
Index find_item(const Items& items, std::size_t first, const auto& test) {
    const auto found = std::find_if(items.begin() + static_cast<std::ptrdiff_t>(first), items.end(), test);
    return found != items.end() ? Index(found - items.begin()) : std::nullopt;
}

/// For each drawn item, the wanted one that it has become. Edits keep the order of items.
std::vector<Index> successors_of(const Items& drawn, const Items& wanted) {
    const bool are_aligned = std::ranges::equal(drawn, wanted, {}, &Value::item_name, &Value::item_name);
    std::vector<Index> successors(drawn.size());
    std::size_t next = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const Value& item = wanted[i];
        const auto is_source = [name = item.item_name(), &item](const Value& old) {
            return old.item_name() == name && (!name.empty() || old.location.line == item.location.line);
        };
        Index source =
            are_aligned ? i : find_item(drawn, next, [&](const Value& old) { return are_equivalent(old, item); });
        if (!source) source = find_item(drawn, next, is_source);
        if (!source) continue;
        successors[*source] = i;
        next = *source + 1;
    }
    return successors;
}

std::vector<bool> new_items_among(const Items& wanted, const std::vector<Index>& successors) {
    std::vector<bool> is_new(wanted.size(), true);
    for (const Index successor : successors) {
        if (successor) is_new[*successor] = false;
    }
    return is_new;
}

/// For each drawn item, the written one that it comes from. An inherited item has none.
std::vector<Index> owners_of(const Items& drawn, const Items& written) {
    std::vector<Index> owners;
    std::vector<bool> is_taken(written.size());
    for (const Value& item : drawn) {
        const Index owner = owners.emplace_back(find_item(written, 0, [&](const Value& own) {
            const bool repeats = own.find("repeat") != nullptr;
            if (!repeats && is_taken[&own - written.data()]) return false;
            return repeats || own.item_name().empty() ? own.location == item.location
                                                      : own.item_name() == item.item_name();
        }));
        if (owner) is_taken[*owner] = true;
    }
    return owners;
}

class DocumentPatcher {
public:
    explicit DocumentPatcher(const RobotModels& models) : models_(models) {}

    void patch_mapping(Value& written, const Value& drawn, const Value& wanted) const {
        for (const Value& entry : wanted.children) {
            const Value* old = drawn.find(entry.key);
            if (old != nullptr && are_equivalent(*old, entry)) continue;
            const bool is_inherited = written.find(entry.key) == nullptr;
            Value& own = is_inherited ? written.put(Value::empty(entry.kind, {}, entry.key)) : *written.find(entry.key);
            patch_value(own, old != nullptr ? *old : Value(), entry);
        }
        for (const Value& old : drawn.children) {
            if (wanted.find(old.key) != nullptr) continue;
            if (written.find(old.key) == nullptr) {
                written.put(removal_mark(old.key));
            } else {
                written.take(old.key);
            }
        }
    }

private:
    void patch_value(Value& written, const Value& drawn, const Value& wanted) const {
        if (are_equivalent(drawn, wanted)) return;
        const bool is_other_task =
            wanted.key == "task" && !wanted.children.empty() && drawn.find(wanted.children.front().key) == nullptr;
        const bool is_same_kind = written.kind == wanted.kind && drawn.kind == wanted.kind;
        if (is_same_kind && is_plain_mapping(written) && !is_other_task) {
            patch_mapping(written, drawn, wanted);
        } else if (is_same_kind && holds_items(wanted) && (drawn.children.empty() || holds_items(drawn))) {
            patch_items(written, drawn.children, wanted.children);
        } else if (is_same_kind && written.is_list() && written.children.size() == wanted.children.size() &&
                   drawn.children.size() == wanted.children.size()) {
            for (std::size_t i = 0; i < wanted.children.size(); ++i) {
                patch_value(written.children[i], drawn.children[i], wanted.children[i]);
            }
        } else {
            const Location location = written.location;
            written = escaped(wanted);
            written.location = location;
        }
    }

    void patch_items(Value& list, const Items& drawn, const Items& wanted) const {
        const Items written = std::exchange(list.children, {});
        const std::vector<Index> successors = successors_of(drawn, wanted);
        const std::vector<Index> owners = owners_of(drawn, written);
        std::vector<bool> is_changed(written.size());
        const std::vector<bool> is_new = new_items_among(wanted, successors);
        for (std::size_t i = 0; i < drawn.size(); ++i) {
            const Index successor = successors[i];
            const Index owner = owners[i];
            if (successor && are_equivalent(drawn[i], wanted[*successor])) continue;
            if (owner) {
                is_changed[*owner] = true;
            } else {
                patch_inherited_item(list, drawn[i], wanted, successor);
            }
        }

        std::size_t next = 0;
        const auto add_new_items_before = [&](std::size_t end) {
            for (; next < end; ++next) {
                if (is_new[next]) list.children.push_back(new_item(wanted[next], model_of(wanted[next])));
            }
        };
        for (std::size_t own = 0; own < written.size(); ++own) {
            for (std::size_t i = 0; i < drawn.size(); ++i) {
                const Index successor = successors[i];
                if (owners[i] != own || !successor) continue;
                add_new_items_before(*successor);
                if (is_changed[own]) list.children.push_back(patched_item(written[own], drawn[i], wanted[*successor]));
            }
            if (!is_changed[own]) list.children.push_back(written[own]);
        }
        add_new_items_before(wanted.size());
    }

    /// Without a `successor` the item is to go. One without a name cannot be addressed.
    void patch_inherited_item(Value& list, const Value& drawn, const Items& wanted, Index successor) const {
        if (drawn.item_name().empty()) return;
        Value& item = append_item(list, drawn.item_name());
        if (successor) {
            item = patched_item(item, drawn, wanted[*successor]);
        } else {
            write_flag(item, "remove", true);
        }
    }

    /// The copies that `repeat` makes are written out.
    Value patched_item(Value written, const Value& drawn, const Value& wanted) const {
        const Value* model = model_of(wanted);
        const Value* named = written.find("model");
        if (written.find("repeat") != nullptr || !is_plain_mapping(written))
            return new_item(wanted, model != nullptr ? model : named);
        if (model != nullptr && (named == nullptr || !are_equivalent(*named, *model))) {
            name_model(written, wanted, *model);
        } else {
            patch_mapping(written, drawn, wanted);
        }
        return written;
    }

    /// `model` is null unless it is a robot whose model has a name.
    static Value new_item(const Value& wanted, const Value* model) {
        Value item = escaped(wanted);
        item.location = {};
        if (model != nullptr) name_model(item, wanted, *model);
        return item;
    }

    const Value* model_of(const Value& item) const {
        const auto model = item.key == "robots" ? models_.find(item.item_name()) : models_.end();
        return model != models_.end() ? &model->second : nullptr;
    }

    /// The robot's changes of that model follow in the next call.
    static void name_model(Value& written, const Value& wanted, const Value& model) {
        std::ranges::for_each(model_keys, [&](const char* key) { written.take(key); });
        if (written.find("name") == nullptr) written.put(*wanted.find("name"));
        if (written.find("model") == nullptr) written.children.insert(written.children.begin() + 1, model);
        written.put(model);
    }

    const RobotModels& models_;
};

}  // namespace

void patch_document(Value& document, const Value& drawn, const Value& wanted, const RobotModels& models) {
    const bool had_world = document.find("world") != nullptr;
    DocumentPatcher(models).patch_mapping(document, drawn, wanted);
    if (had_world) return;
    const auto robots = std::ranges::find(document.children, "robots", &Value::key);
    const auto world = std::ranges::find(document.children, "world", &Value::key);
    if (robots < world && world != document.children.end()) std::rotate(robots, world, world + 1);  // the usual order
}

Value escaped(Value value) {
    if (is_expression(value)) boost::replace_all(value.text, "$", "$$");
    for (Value& child : value.children) {
        child = escaped(std::move(child));
    }
    return value;
}

}  // namespace simrob::host
