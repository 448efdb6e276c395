// Opens a URDF or SDF file as XML, through xacro if it needs that.
#pragma once

#include "core/model/fields.hpp"
#include "io/scenario/asset_cache.hpp"
#include "io/urdf/paths.hpp"
#include "io/urdf/xml.hpp"

namespace simrob::host {

/// By its name. Also true of other simulators' files, which are refused with advice.
bool is_model_file(const std::filesystem::path& path);

/// One import, with all that its files share.
class ModelImport {
public:
    /// `file` names it. `options` has the keys `args` and `packages`.
    ModelImport(Value file, Fields& options, AssetCache& cache);

    /// The file itself. Its root is <robot> or <sdf>.
    std::shared_ptr<XmlFile> open() { return open(file_.as_path(), file_.location); }
    /// For a model.config, the file that it names.
    std::shared_ptr<XmlFile> open(const std::filesystem::path& path, const Location& asked_at);

    /// Null, with the reason kept for `report_visuals`, if it cannot be loaded.
    template <typename Load>
    auto try_visual(const Load& load) -> std::optional<decltype(load())> {
        try {
            return load();
        } catch (const InputError& error) {
            lost_visuals_.emplace_back(error.what());
            return std::nullopt;
        }
    }
    /// One warning for all that could not be loaded.
    void report_visuals();

    AssetCache& assets;
    ResourceFinder finder;

private:
    std::string expand_xacro(const std::filesystem::path& path, const XmlNode& macro);

    Value file_;
    std::vector<std::string> arguments_;
    std::vector<std::string> lost_visuals_;
};

}  // namespace simrob::host
