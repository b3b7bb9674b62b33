set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX QUIET GLOBAL)
if(NOT MPI_CXX_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(STATUS "lyapunov-mpi is left out: it needs Linux and MPI (libopenmpi-dev)")
  return()
endif()

add_library(lyapunov_cluster STATIC)
lyapunov_sources(lyapunov_cluster ${CMAKE_CURRENT_SOURCE_DIR}/cluster)
target_link_libraries(lyapunov_cluster PUBLIC lyapunov_commands PRIVATE MPI::MPI_CXX)

add_executable(lyapunov-mpi main.cpp)
target_link_libraries(lyapunov-mpi PRIVATE lyapunov_cluster)
