#include "io/editing/file_text.hpp"

#include <algorithm>
#include <span>

#include "io/editing/block_text.hpp"
#include "io/editing/text_patch.hpp"
#include "io/scenario/robot_reader.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/yaml/draws.hpp"
#include "io/yaml/merge.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

/// Makes each scalar mean in another file what it meant where it was written.
class Relocator {
public:
    Relocator(const std::filesystem::path& file, AssetCache& assets)
        : file_(Location::in_file(file)), folder_(weakly_canonical(absolute(file).parent_path())), assets_(assets) {}

    bool is_beside(const std::filesystem::path& file) const {
        return weakly_canonical(absolute(file).parent_path()) == folder_;
    }

    void relocate(Value& value, bool is_param = false) const {
        constexpr std::array path_keys{"mesh",   "wheel_mesh", "map",     "sdf",   "urdf",
                                       "preset", "controller", "model",   "kinds", "extends",
                                       "file",   "script",     "picture", "image", "ontology"};
        const bool may_be_path = is_param || std::ranges::count(path_keys, value.key) > 0;
        const bool is_bare_name = value.text.find_first_of("/\\.") == std::string::npos;
        std::error_code ignored;
        if (value.is_scalar() && may_be_path && !is_bare_name && is_regular_file(value.as_path(), ignored))
            rewrite_path(value);
        for (Value& folder : value.key == "packages" ? std::span(value.children) : std::span<Value>()) {
            rewrite_path(folder);
        }
        for (Value& child : value.children) {
            relocate(child, is_param || value.key == "params");
        }
    }

private:
    void rewrite_path(Value& value) const {
        value.text = path_text(weakly_canonical(absolute(value.as_path())));
        value.location = file_;
    }

    std::string path_text(const std::filesystem::path& path) const {
        for (const std::filesystem::path& bundled : {assets_.bundle().worlds, assets_.bundle().robots}) {
            const bool is_shadowed = exists(folder_ / path.filename());
            if (path.parent_path() == weakly_canonical(bundled / "meshes") && !is_shadowed)
                return path.filename().string();
        }
        const std::string relative = path.lexically_proximate(folder_).generic_string();
        return relative.starts_with("../../") ? path.generic_string() : relative;
    }

    Location file_;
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

void adopt_inherited_params(Value& entry, const HasParam& has_param) {
    for (const Value& param : entry.take(inherited_params_key).children) {
        if (!has_param(entry.item_name(), param.key)) continue;
        if (entry.find("params") == nullptr || entry.find("params")->is_null())
            entry.put(Value::empty(Value::Kind::map, {}, "params"));
        if (entry.find("params")->find(param.key) == nullptr) entry.find("params")->put(param);
    }
}

void drop_empty(Value& mapping, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        const Value* section = mapping.find(key);
        if (section != nullptr && !section->is_scalar() && section->children.empty()) mapping.take(key);
    }
}

class ScenarioWriter {
public:
    ScenarioWriter(EditedScenario scenario, const std::filesystem::path& file, AssetCache& assets,
                   const HasParam& has_param)
        : scenario_(std::move(scenario)),
          file_(file),
          assets_(assets),
          has_param_(has_param),
          relocator_(file, assets) {
        for (const Value& entry : scenario_.tree.find("robots")->children) {
            robot_names_.push_back(entry.item_name());
        }
        normalise(scenario_.tree);
        for (auto& [robot, model] : scenario_.models) {
            model.key = "model";
            relocator_.relocate(model);
        }
    }

    /// Nothing if the changes cannot be written exactly.
    std::optional<std::string> changed_source(const FileText& source) const {
        const Value written = parse_yaml(source.text, Location::in_file(source.file));
        if (extends_own_file(written)) return std::nullopt;
        Value document = written;
        if (!relocator_.is_beside(source.file)) relocator_.relocate(document);
        constexpr int most_passes = 5;
        for (int pass = 0; pass < most_passes; ++pass) {
            const Value drawn = draw(document);
            if (are_equivalent(drawn, scenario_.tree)) break;
            patch_document(document, drawn, scenario_.tree, models_for(drawn));
        }
        std::string text = patched_text(source.text, written, document);
        if (!are_equivalent(draw(parse_yaml(text, Location::in_file(file_))), scenario_.tree)) return std::nullopt;
        return text;
    }

    std::string whole_tree() const {
        Value tree = scenario_.tree;
        for (Value& entry : tree.find("robots")->children) {
            entry.children.insert(entry.children.begin(), entry.take("name"));
            const std::optional<Value> model = exact_model(entry);
            if (!model) continue;
            std::ranges::for_each(model_keys, [&](const char* key) { entry.take(key); });
            entry.children.insert(entry.children.begin() + 1, *model);
        }
        return "version: 1\n" + document_text(escaped(std::move(tree)));
    }

private:
    /// Afterwards two trees that mean the same are equivalent.
    void normalise(Value& tree) const {
        const HasParam keeps_param = [&](const std::string& robot, const std::string& key) {
            return std::ranges::count(robot_names_, robot) > 0 && has_param_(robot, key);
        };
        for (Value& entry : tree.find("robots")->children) {
            adopt_inherited_params(entry, keeps_param);
            drop_empty(entry, {"params", "task"});
        }
        if (Value* world = tree.find("world")) drop_empty(*world, {"objects", "walls", "lines"});
        drop_empty(tree, {"world", "places", "task"});
        if (!robot_names_.empty()) drop_empty(tree, {"people"});
        relocator_.relocate(tree);
    }

    Value draw(const Value& document) const {
        Value tree = ScenarioFile(document, {}, assets_).draw_tree(scenario_.seed);
        normalise(tree);
        return tree;
    }

    /// Whether the document builds on the file that it is about to replace.
    bool extends_own_file(Value document) const {
        constexpr int longest_chain = 32;
        std::error_code ignored;
        for (int depth = 0; depth < longest_chain && document.find("extends") != nullptr; ++depth) {
            const std::filesystem::path base = assets_.locate(*document.find("extends"), FileKind::scenario);
            if (equivalent(base, file_, ignored)) return true;
            document = parse_yaml(assets_.files().read(base, {}), Location::in_file(base));
        }
        return false;
    }

    /// The chosen ones, and those of the robots that the document lacks.
    RobotModels models_for(const Value& drawn) const {
        RobotModels models = scenario_.models;
        const std::vector<Value>& known = drawn.find("robots")->children;
        for (const Value& entry : scenario_.tree.find("robots")->children) {
            if (std::ranges::count(known, entry.item_name(), &Value::item_name) > 0) continue;
            if (const std::optional<Value> model = exact_model(entry)) models.emplace(entry.item_name(), *model);
        }
        return models;
    }

    /// The chosen or bundled model that has just the robot's keys.
    std::optional<Value> exact_model(const Value& entry) const {
        std::vector<Value> names;
        if (scenario_.models.contains(entry.item_name())) names.push_back(scenario_.models.at(entry.item_name()));
        for (const std::string& name : assets_.bundled_names(FileKind::robot)) {
            names.push_back(Value::scalar(name, {}, "model"));
        }
        const Value own = model_part(entry);
        for (const Value& name : names) {
            Value model = resolve_model(name, assets_);
            drop_removed(model);
            model = model_part(draw_values(model, 0));
            relocator_.relocate(model);
            if (are_equivalent(model, own)) return name;
        }
        return std::nullopt;
    }

    EditedScenario scenario_;
    std::filesystem::path file_;
    AssetCache& assets_;
    const HasParam& has_param_;
    Relocator relocator_;
    std::vector<std::string> robot_names_;
};

}  // namespace

std::string scenario_file_text(EditedScenario scenario, const std::filesystem::path& file, AssetCache& assets,
                               const HasParam& has_param, const KeepCopy& keep_copy) {
    const std::optional<FileText> source = std::move(scenario.source);
    const ScenarioWriter writer(std::move(scenario), file, assets, has_param);
    if (!source) return writer.whole_tree();
    std::optional<std::string> text;
    try {
        text = writer.changed_source(*source);
    } catch (const InputError&) {  // as when the source reads only with the options that it was run with
        text.reset();
    }
    if (text) return *text;
    std::error_code missing;
    const bool replaces_source = keep_copy && equivalent(source->file, file, missing);
    const std::string note =
        replaces_source ? "# SimRob had to write this file anew. The earlier text is in " + keep_copy(*source) + "\n"
                        : "";
    return leading_comments(source->text) + note + writer.whole_tree();
}

std::string robot_file_text(const Value& entry, const std::filesystem::path& file, AssetCache& assets) {
    Value model = model_part(entry);
    Relocator(file, assets).relocate(model);
    return "version: 1\n" + document_text(escaped(std::move(model)));
}

}  // namespace simrob::host
