// What one person has seen or been told, and not yet forgotten.
#pragma once

#include <span>

#include "core/model/awareness.hpp"
#include "core/people/cognition/character.hpp"

namespace simrob::host {

class Memory {
public:
    struct Entry {
        Topic topic;
        Source source = Source::seen;
        bool is_available = true;  ///< a place lets people in; anything else is at `position`
        Vec3 position = Vec3::Zero();
        double time = 0;  ///< at which someone saw it so. Hearsay keeps that, and so cannot go round for ever
    };

    /// In order of topic.
    std::span<const Entry> entries() const { return entries_; }
    const Entry* find(Topic topic) const;
    /// It replaces an older one. Returns whether it tells them anything new.
    bool learn(const Entry& entry);
    void forget_before(double time);

private:
    std::vector<Entry> entries_;
};

}  // namespace simrob::host
