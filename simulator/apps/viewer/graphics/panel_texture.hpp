// Images for ImGui to draw.
#pragma once

#include <imgui.h>

#include "core/model/image.hpp"

namespace simrob::host::viewer {

/// It replaces the image that was last in that `slot`. There must be a Renderer.
ImTextureID upload_panel_texture(std::size_t slot, const Image& image);

}  // namespace simrob::host::viewer
