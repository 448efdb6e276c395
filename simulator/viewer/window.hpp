// The desktop window and its input, through SDL.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "viewer/action.hpp"

struct SDL_Window;
union SDL_Event;

namespace simrob::viewer {

struct PixelSize {
    int width = 0;
    int height = 0;

    bool operator==(const PixelSize&) const = default;
};

/// What the user did since the last frame, apart from using the panel.
struct Input {
    bool any = false;  ///< something happened, so the picture may be out of date
    std::vector<Action> actions;
    std::array<double, 2> turn{};  ///< the drag with the left button, in window heights to the right and down
    std::array<double, 2> pan{};   ///< the same with the right or middle button
    double wheel = 0;              ///< notches away from the user
};

/// Whether an X server answers.
bool connect_to_display();

class Window {
public:
    /// Hidden at first. Throws SystemError.
    Window(const std::string& title, PixelSize size);

    void show();
    PixelSize size() const;
    /// Its X11 id, as Ogre wants it.
    std::string handle() const;

    /// Sleeps up to `patience` seconds for something to happen. Also tells ImGui about the pointer.
    Input take_input(double patience);

private:
    struct Video {
        Video();
        ~Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
    };

    void note(const SDL_Event& event, Input& input) const;

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
};

}  // namespace simrob::viewer
