find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(TBB REQUIRED)
find_package(pegtl 3 REQUIRED GLOBAL)
find_package(tomlplusplus QUIET GLOBAL)
if(NOT tomlplusplus_FOUND) # vcpkg describes it to pkg-config.
  pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
  add_library(tomlplusplus::tomlplusplus ALIAS PkgConfig::tomlplusplus)
endif()
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(libisal REQUIRED IMPORTED_TARGET GLOBAL libisal)
pkg_check_modules(libtiff REQUIRED IMPORTED_TARGET GLOBAL libtiff-4>=4.5)
find_path(LYAPUNOV_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_library(lyapunov_engine STATIC)
# Each unit reads the standard library's headers again, and compiles the same templates, so there are few.
lyapunov_sources(lyapunov_engine platform base values toml formula colour scene UNIT engine/scenes)
lyapunov_sources(lyapunov_engine numerics render survey files formats formats/fractint formats/gradients formats/svg io
                 UNIT engine/renders)
lyapunov_sources(lyapunov_engine measure scores discovery animation UNIT engine/uses)
if(WIN32)
  lyapunov_sources(lyapunov_engine platform/windows)
  target_link_libraries(lyapunov_engine PRIVATE advapi32 ole32 shell32 uuid)
else()
  lyapunov_sources(lyapunov_engine platform/posix)
  target_link_libraries(lyapunov_engine PRIVATE ${CMAKE_DL_LIBS})
endif()
target_include_directories(lyapunov_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(lyapunov_engine SYSTEM PRIVATE ${LYAPUNOV_STB_INCLUDE_DIR})
target_link_libraries(
  lyapunov_engine
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE TBB::tbb taocpp::pegtl tomlplusplus::tomlplusplus PkgConfig::hwy PkgConfig::expat PkgConfig::libisal
          PkgConfig::libtiff nlohmann_json::nlohmann_json)
# Highway can compile only one file for each target in a translation unit.
set_source_files_properties(colour/shading.cpp PROPERTIES UNITY_GROUP engine_colour_shading)
set_source_files_properties(numerics/scales.cpp PROPERTIES UNITY_GROUP engine_numerics_scales)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS LYAPUNOV_VERSION="${PROJECT_VERSION}")

foreach(assets palettes presets)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/${assets}/*.toml)
  lyapunov_embed(lyapunov_engine ${assets} ${files})
endforeach()
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/results/*.json)
lyapunov_embed(lyapunov_engine benchResults ${files})
lyapunov_embed(lyapunov_engine colourNames ${PROJECT_SOURCE_DIR}/assets/colour_names.txt)
lyapunov_embed(lyapunov_engine srgbProfile ${PROJECT_SOURCE_DIR}/assets/srgb.icc)
