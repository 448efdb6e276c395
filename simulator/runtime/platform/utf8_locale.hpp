// Makes UTF-8 the encoding of this thread's C locale, while it lasts.
#pragma once

namespace simrob::host {

class Utf8Locale {
public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

private:
    void* earlier_ = nullptr;
};

}  // namespace simrob::host
