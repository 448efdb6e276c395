// The options by which `drive` and `serve` name a link.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "runtime/link/connection.hpp"

namespace simrob::host {

struct LinkOptions {
    std::string address;
    std::string baud = "115200";

    void add_to(std::vector<Option>& options, const std::string& help) {
        options.insert(options.end(), {{"--link", &address, "LINK", help, true},
                                       {"--baud", &baud, "N", "The baud rate of a serial link (default 115200)"}});
    }

    LinkAddress parsed() const {
        LinkAddress link = LinkAddress::parse(address);
        link.baud = static_cast<unsigned>(read_option("--baud", baud, rule::number.between(300, 4e6)));
        return link;
    }
};

}  // namespace simrob::host
