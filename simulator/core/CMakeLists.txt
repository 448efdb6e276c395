simrob_library(core/model hot PUBLIC Eigen3::Eigen fmt::fmt PRIVATE Boost::headers PkgConfig::STB TBB::tbb)
# Split into a pair and a single number, a vector of three is slower than in plain numbers: its loads wait for its stores.
target_compile_definitions(simrob_core_model PUBLIC EIGEN_UNALIGNED_VECTORIZE=0)
set_source_files_properties(model/parallel.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)
simrob_library(core/geometry hot USES core/model PUBLIC Boost::headers PRIVATE embree TBB::tbb)
simrob_library(core/rendering hot USES core/geometry PRIVATE embree)
simrob_library(core/physics hot USES core/geometry PRIVATE PkgConfig::ODE)
simrob_library(core/sensors hot USES core/physics core/rendering)
simrob_library(core/tasks hot USES core/physics)
simrob_library(core/people hot WITH core/people/cognition core/people/evacuation core/people/transport core/people/reading
               USES core/physics PRIVATE Recast::Recast)
simrob_library(core/episode hot USES core/sensors core/tasks core/people)
