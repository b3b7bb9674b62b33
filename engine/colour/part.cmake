lyapunov_sources(lyapunov_engine colour)
target_link_libraries(lyapunov_engine PRIVATE PkgConfig::hwy)
