// Where one solid or moving mesh touches all that is around it, or will within a step. A contact is kept only if no
// touched face covers it, so the seams inside a floor or wall never snag anything.
#pragma once

#include <vector>

#include "core/geometry/manifold.hpp"

namespace simrob::host {

/// Keeps its working memory from one use to the next. Each `sweep` is that of the shape against what is added.
class ContactFinder {
public:
    void begin(const OwnedShape& shape);

    void add_ground(EntityId ground, const Sweep& sweep);
    void add(const Facet& facet, const Sweep& sweep);
    void add(const OwnedShape& other, const Sweep& sweep);

    /// Appends, for each surface, up to four contacts that touch first and four that may follow.
    void finish(std::vector<Contact>& contacts);

private:
    struct Obstacle {
        Convex convex;
        EntityId owner;
        std::uint32_t part;
    };
    struct Pair {
        Convex own;
        Obstacle other;
        Manifold manifold;
        double widest_gap;  ///< that could close within the step
    };
    /// A touched face, as a plane that has the shape in front and the obstacle behind.
    struct Cover {
        HalfSpace behind;
        double gap;
        boost::container::small_vector<const Pair*, 4> sources;  ///< those that touch it
    };

    void add(const Obstacle& other, const Sweep& sweep);
    void add_pair(const Convex& own, const Obstacle& other, const Sweep& sweep);
    static Cover plane_of(const Pair& pair);
    void find_covers();
    const Cover* cover_of(const Pair& pair) const;

    OwnedShape shape_;
    Bounds bounds_;
    std::vector<Pair> pairs_;
    std::vector<Cover> covers_;
    std::vector<Contact> found_;
    std::vector<std::uint32_t> own_facets_;
    std::vector<std::uint32_t> other_facets_;
};

}  // namespace simrob::host
