lyapunov_sources(lyapunov_backends cpu)
target_link_libraries(lyapunov_backends PRIVATE PkgConfig::hwy)
# Highway includes these files once for each instruction set.
set_source_files_properties(cpu/kernel.cpp cpu/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
