lyapunov_sources(lyapunov_engine colour)
target_link_libraries(lyapunov_engine PRIVATE PkgConfig::hwy)

file(GLOB palettes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/palettes/*.toml)
lyapunov_embed(lyapunov_engine palettes ${palettes})
