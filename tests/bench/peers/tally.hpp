// What a peer's run comes to, printed as JSON.
#pragma once

#include <cstdio>
#include <vector>

namespace bench {

struct Tally {
    long scans = 0;
    double distance = 0;            ///< of all robots together
    std::vector<double> last_scan;  ///< of the first robot

    void print() const {
        std::printf(R"({"scans": %ld, "distance": %f, "last_scan": [)", scans, distance);
        for (std::size_t i = 0; i < last_scan.size(); ++i) {
            std::printf("%s%f", i > 0 ? ", " : "", last_scan[i]);
        }
        std::puts("]}");
    }
};

}  // namespace bench
