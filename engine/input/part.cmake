find_package(tomlplusplus REQUIRED GLOBAL)
lyapunov_sources(lyapunov_engine input)
target_link_libraries(lyapunov_engine PRIVATE tomlplusplus::tomlplusplus)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/presets/*.toml)
lyapunov_embed(lyapunov_engine presets ${presets})
