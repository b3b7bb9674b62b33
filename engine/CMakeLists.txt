find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET GLOBAL libhwy)

add_library(lyapunov_engine STATIC)
lyapunov_sources(lyapunov_engine base scene render measure)
target_include_directories(lyapunov_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lyapunov_engine PUBLIC fmt::fmt Threads::Threads PRIVATE TBB::tbb)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS LYAPUNOV_VERSION="${PROJECT_VERSION}")

# A folder that brings libraries or assets of its own says so in its part.cmake.
file(GLOB parts CONFIGURE_DEPENDS */part.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()
