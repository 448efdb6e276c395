// libsdformat resolves includes, frames and versions. It is given only the elements that those depend on, each with a
// number. So we read every file ourselves, and every value keeps its digits and its line.
#pragma once

#include <set>

#include "io/urdf/model_file.hpp"

namespace simrob::host::sdf {

class Skeleton {
public:
    /// Reads all that the file includes. Models whose names are among `without` are left out.
    Skeleton(const std::shared_ptr<XmlFile>& top, std::set<std::string> without, ModelImport& import);

    /// A model of a world that has only links, and no pose that refers to a frame. libsdformat takes megabytes and
    /// milliseconds for each model, and has nothing to resolve in these.
    struct PlainModel {
        XmlNode model;
        XmlNode include;  ///< that names it, if any
    };

    std::vector<PlainModel> plain_models;
    std::vector<std::shared_ptr<XmlFile>> files;
    std::vector<std::string> texts;  ///< of each file; an element is on the line that it has there
    std::vector<XmlNode> elements;   ///< by the numbers in the texts
    std::vector<XmlNode> missing;    ///< the <uri> of each model that is not on this machine
    bool has_ground_plane = false;   ///< Gazebo's own

private:
    class Writer;

    std::size_t add_file(const std::shared_ptr<XmlFile>& file);
    /// The number of the file that it names. Nothing if that holds no model.
    std::optional<std::size_t> follow(const XmlNode& include);

    std::set<std::string> without_;
    ModelImport& import_;
    std::map<std::filesystem::path, std::optional<std::size_t>> known_;
    std::vector<std::filesystem::path> chain_;
    std::vector<double> sizes_;  ///< models, links and joints of each file, with all that it includes
};

}  // namespace simrob::host::sdf
