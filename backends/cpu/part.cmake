lyapunov_sources(lyapunov_backends cpu)
target_link_libraries(lyapunov_backends PRIVATE PkgConfig::hwy)
# Highway includes this file once for each instruction set.
set_source_files_properties(cpu/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
