pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(libtiff REQUIRED IMPORTED_TARGET GLOBAL libtiff-4>=4.5)
find_path(LYAPUNOV_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

lyapunov_sources(lyapunov_engine output)
target_include_directories(lyapunov_engine SYSTEM PRIVATE ${LYAPUNOV_STB_INCLUDE_DIR})
target_link_libraries(lyapunov_engine PRIVATE PkgConfig::libdeflate PkgConfig::libtiff)
