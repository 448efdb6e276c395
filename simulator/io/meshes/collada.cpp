// assimp takes " Z_UP " for y up, and fails on a colour that has blanks before it.
#include "io/meshes/preparation.hpp"
#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {

ImportRequest prepare_collada(std::string_view text) {
    std::string trimmed;
    trimmed.reserve(text.size());
    take_until(text, '<');
    while (!text.empty()) {
        const std::string_view tag_and_value = take_until(text, '<');
        const std::size_t value = tag_and_value.rfind('>') + 1;
        trimmed.append("<").append(tag_and_value.substr(0, value)).append(without_blanks(tag_and_value.substr(value)));
    }
    return {Format::collada, std::move(trimmed)};
}

}  // namespace simrob::host::meshes
