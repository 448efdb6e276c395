#include "io/editing/file_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <span>

#include "io/scenario/robot_reader.hpp"
#include "io/yaml/draws.hpp"
#include "io/yaml/expression.hpp"
#include "io/yaml/flow_text.hpp"
#include "io/yaml/merge.hpp"

namespace simrob::host {
namespace {

/// Makes each scalar mean in a file in `folder` what it meant where it was written.
class Relocator {
public:
    Relocator(const std::filesystem::path& file, AssetCache& assets)
        : folder_(weakly_canonical(absolute(file).parent_path())), assets_(assets) {}

    void relocate(Value& value, bool is_param = false) const {
        constexpr std::array path_keys{"mesh", "wheel_mesh", "map", "sdf", "preset", "controller"};
        const bool may_be_path = is_param || std::ranges::count(path_keys, value.key) > 0;
        const bool is_bare_name = value.text.find_first_of("/\\.") == std::string::npos;
        std::error_code ignored;
        if (value.is_scalar() && may_be_path && !is_bare_name && is_regular_file(value.as_path(), ignored)) {
            value.text = path_text(weakly_canonical(absolute(value.as_path())));
        }
        for (Value& folder : value.key == "packages" ? std::span(value.children) : std::span<Value>()) {
            folder.text = path_text(weakly_canonical(absolute(folder.as_path())));
        }
        if (is_expression(value)) boost::replace_all(value.text, "$", "$$");
        for (Value& child : value.children) {
            relocate(child, is_param || value.key == "params");
        }
    }

private:
    std::string path_text(const std::filesystem::path& path) const {
        for (const std::filesystem::path& bundled : {assets_.bundle().worlds, assets_.bundle().robots}) {
            const bool is_shadowed = exists(folder_ / path.filename());
            if (path.parent_path() == weakly_canonical(bundled / "meshes") && !is_shadowed)
                return path.filename().string();
        }
        const std::string relative = path.lexically_proximate(folder_).generic_string();
        return relative.starts_with("../../") ? path.generic_string() : relative;
    }

    std::filesystem::path folder_;
    AssetCache& assets_;
};

Value model_part(const Value& entry) {
    Value model = Value::empty(Value::Kind::map, entry.location);
    for (const char* key : model_keys) {
        if (const Value* value = entry.find(key)) model.put(*value);
    }
    return model;
}

/// Names a bundled model in place of its keys, if the robot has just those.
void fold_model(Value& entry, const Relocator& relocator, AssetCache& assets) {
    const std::string own = as_flow_text(model_part(entry));
    for (const std::string& name : assets.bundled_names(FileKind::robot)) {
        Value model = resolve_model(Value::scalar(name, {}), assets);
        drop_removed(model);
        model = model_part(draw_values(model, 0));
        relocator.relocate(model);
        if (as_flow_text(model) != own) continue;
        std::ranges::for_each(model_keys, [&](const char* key) { entry.take(key); });
        entry.children.insert(entry.children.begin() + 1, Value::scalar(name, {}, "model"));
        return;
    }
}

void adopt_inherited_params(Value& entry, const HasParam& has_param) {
    for (const Value& param : entry.take(inherited_params_key).children) {
        if (!has_param(entry.item_name(), param.key)) continue;
        if (entry.find("params") == nullptr || entry.find("params")->is_null())
            entry.put(Value::empty(Value::Kind::map, {}, "params"));
        if (entry.find("params")->find(param.key) == nullptr) entry.find("params")->put(param);
    }
}

/// What follows a key's colon or an item's dash. It takes several lines where one would be too long.
std::string block_text(const Value& value, std::size_t indent, bool is_item) {
    constexpr std::size_t longest_line = 110;
    const std::string flow = as_flow_text(value);
    const bool lists_mappings = value.is_list() && !value.children.empty() && value.children.front().is_map();
    if (indent > 0 && (value.children.empty() || (!lists_mappings && indent + flow.size() <= longest_line)))
        return " " + flow + "\n";
    std::string text = is_item ? " " : "\n";
    for (const Value& child : value.children) {
        const bool follows_dash = is_item && &child == &value.children.front();
        text += std::string(follows_dash ? 0 : indent, ' ') +
                (value.is_list() ? "-" : as_flow_text(Value::scalar(child.key, {})) + ":") +
                block_text(child, indent + 2, value.is_list());
    }
    return text;
}

}  // namespace

std::string scenario_file_text(Value tree, const std::filesystem::path& file, AssetCache& assets,
                               const HasParam& has_param) {
    const Relocator relocator(file, assets);
    for (Value& entry : tree.find("robots")->children) {
        adopt_inherited_params(entry, has_param);
        const Value name = entry.take("name");
        entry.children.insert(entry.children.begin(), name);
    }
    relocator.relocate(tree);
    for (Value& entry : tree.find("robots")->children) {
        fold_model(entry, relocator, assets);
    }
    return "version: 1" + block_text(tree, 0, false);
}

std::string robot_file_text(const Value& entry, const std::filesystem::path& file, AssetCache& assets) {
    Value model = model_part(entry);
    Relocator(file, assets).relocate(model);
    return "version: 1" + block_text(model, 0, false);
}

}  // namespace simrob::host
