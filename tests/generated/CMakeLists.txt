# Tests on generated worlds. `./dev test` runs a slice of their cases, and `./dev sweep` many more.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(generated_tests ${sources})
target_link_libraries(generated_tests PRIVATE test_support)
simrob_optimise(generated_tests hot)
gtest_discover_tests(generated_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS generated)
