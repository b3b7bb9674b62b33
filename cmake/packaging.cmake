# What `cmake --install` installs, and the Debian packages. Each program or library is a component and a package, so that a
# server needs no OpenGL and a desktop no MPI.
include(GNUInstallDirs)
set(made ${PROJECT_BINARY_DIR}/packaging)
file(MAKE_DIRECTORY ${made})
set(unlicensed)

# The programs write their own manual pages and icon, so a cross build needs an emulator for those.
set(programs_run TRUE)
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  set(programs_run FALSE)
  message(STATUS "Leaving out the manual pages and the icon: set CMAKE_CROSSCOMPILING_EMULATOR")
endif()

function(lyapunov_install_copyright package)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${package} RENAME copyright COMPONENT ${package})
endfunction()

function(lyapunov_install_program program)
  # Libraries from outside the system's folders must still be found once the program is installed.
  set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${program} DESTINATION bin COMPONENT ${program})
  lyapunov_install_copyright(${program})
  install(FILES assets/palettes/CREDITS DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program}/licences RENAME palettes
          COMPONENT ${program})
  if(NOT programs_run)
    return()
  endif()
  set(template ${PROJECT_SOURCE_DIR}/packaging/${program}.1.in)
  set(script ${PROJECT_SOURCE_DIR}/cmake/manual_page.cmake)
  add_custom_command(
    OUTPUT ${made}/${program}.1.gz
    COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${program}>"
            -DTEMPLATE=${template} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${made}/${program}.1 -P ${script}
    DEPENDS ${program} ${template} ${script}
    VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS ${made}/${program}.1.gz)
  install(FILES ${made}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${program})
endfunction()

# lyapunov_install_licences(<program> <Debian package>...) is for code and fonts that end up inside the program.
function(lyapunov_install_licences program)
  foreach(package IN LISTS ARGN)
    set(licence /usr/share/doc/${package}/copyright)
    if(EXISTS ${licence})
      install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program}/licences RENAME ${package}
              COMPONENT ${program})
      if(program MATCHES "^(python3-)?lyapunov$")
        install(FILES ${licence} DESTINATION . RENAME ${package} COMPONENT wheel-licences EXCLUDE_FROM_ALL)
      endif()
    else()
      list(APPEND unlicensed ${package})
    endif()
  endforeach()
  return(PROPAGATE unlicensed)
endfunction()

# lyapunov_install_completion(<program>). Bash loads the file that has the command's name.
function(lyapunov_install_completion program)
  if(NOT WIN32)
    install(FILES packaging/completions/lyapunov.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
            RENAME ${program} COMPONENT ${program})
  endif()
endfunction()

lyapunov_install_program(lyapunov)
lyapunov_install_completion(lyapunov)
if(NOT WIN32)
  # Under /usr, Debian's zsh looks only in vendor-completions. The prefix is known only as it is installed.
  install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
      set(zsh_folder vendor-completions)
    endif()]] COMPONENT lyapunov)
  install(FILES packaging/completions/_lyapunov DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}" COMPONENT lyapunov)
endif()
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lyapunov COMPONENT lyapunov OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lyapunov COMPONENT lyapunov)
lyapunov_install_licences(lyapunov libcli11-dev libfmt-dev libhwy-dev libstb-dev libtbb-dev libtomlplusplus-dev
                          nlohmann-json3-dev tao-pegtl-dev)
get_target_property(backend_libraries lyapunov_backends LINK_LIBRARIES)
if(xbyak::xbyak IN_LIST backend_libraries)
  lyapunov_install_licences(lyapunov libxbyak-dev)
endif()

set(CPACK_DEBIAN_LYAPUNOV_PACKAGE_RECOMMENDS ffmpeg)
get_target_property(has_opencl lyapunov_backends HAS_OPENCL)
if(has_opencl)
  lyapunov_install_licences(lyapunov opencl-clhpp-headers)
  # dpkg-shlibdeps cannot see the loaders, which are opened at run time.
  string(APPEND CPACK_DEBIAN_LYAPUNOV_PACKAGE_RECOMMENDS ", ocl-icd-libopencl1 | libopencl1")
  # Only suggested, since apt would pick some maker's driver whatever the GPU.
  set(CPACK_DEBIAN_LYAPUNOV_PACKAGE_SUGGESTS opencl-icd)
endif()
if(TARGET lyapunov-glslang)
  set_target_properties(lyapunov-glslang PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS lyapunov-glslang DESTINATION lib/lyapunov COMPONENT lyapunov)
  lyapunov_install_licences(lyapunov libvulkan-dev glslang-dev spirv-tools)
  string(APPEND CPACK_DEBIAN_LYAPUNOV_PACKAGE_RECOMMENDS ", libvulkan1, mesa-vulkan-drivers | vulkan-icd")
endif()
set(same_version "lyapunov (= ${PROJECT_VERSION})")

if(TARGET lyapunov-explorer)
  lyapunov_install_program(lyapunov-explorer)
  lyapunov_install_completion(lyapunov-explorer)
  lyapunov_install_licences(lyapunov-explorer libimgui-dev fonts-inter fonts-dejavu-core fonts-font-awesome)
  install(FILES packaging/lyapunov-explorer.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications
          COMPONENT lyapunov-explorer)
  if(programs_run)
    set(icon ${made}/lyapunov-explorer.png)
    add_custom_command(
      OUTPUT ${icon}
      COMMAND lyapunov render --preset swallow --size 256x256 --samples 2 --backend cpu -o ${icon}
      DEPENDS lyapunov
      VERBATIM)
    add_custom_target(lyapunov-explorer-icon ALL DEPENDS ${icon})
    install(FILES ${icon} DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps COMPONENT lyapunov-explorer)
  endif()
  # GLFW and Dear ImGui load libGL as they run, which dpkg-shlibdeps cannot see.
  set(CPACK_DEBIAN_LYAPUNOV-EXPLORER_PACKAGE_DEPENDS "${same_version}, libgl1, hicolor-icon-theme")
endif()

if(TARGET lyapunov-mpi)
  lyapunov_install_program(lyapunov-mpi)
  set(CPACK_DEBIAN_LYAPUNOV-MPI_PACKAGE_DEPENDS "${same_version}, openmpi-bin")
endif()

if(TARGET lyapunov-library)
  set_target_properties(lyapunov-library PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  # Never a folder deeper than lib, since it looks for the shader compiler in ../lib/lyapunov.
  install(TARGETS lyapunov-library EXPORT Lyapunov
          LIBRARY DESTINATION lib COMPONENT liblyapunov NAMELINK_COMPONENT liblyapunov-dev
          INCLUDES DESTINATION include)
  install(DIRECTORY app/library/include/ DESTINATION include COMPONENT liblyapunov-dev)
  install(EXPORT Lyapunov NAMESPACE Lyapunov:: FILE LyapunovConfig.cmake DESTINATION lib/cmake/Lyapunov
          COMPONENT liblyapunov-dev)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(${made}/LyapunovConfigVersion.cmake COMPATIBILITY SameMinorVersion)
  install(FILES ${made}/LyapunovConfigVersion.cmake DESTINATION lib/cmake/Lyapunov COMPONENT liblyapunov-dev)
  lyapunov_install_copyright(liblyapunov)
  lyapunov_install_copyright(liblyapunov-dev)
  set(CPACK_DEBIAN_LIBLYAPUNOV_PACKAGE_DEPENDS "${same_version}")
  set(CPACK_DEBIAN_LIBLYAPUNOV-DEV_PACKAGE_DEPENDS "liblyapunov (= ${PROJECT_VERSION})")
endif()

if(TARGET lyapunov-python)
  set(package lib/python3/dist-packages/lyapunov)
  set_target_properties(lyapunov_core PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../../..)
  install(TARGETS lyapunov_core DESTINATION ${package} COMPONENT python3-lyapunov)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/python/lyapunov/ DESTINATION ${package} COMPONENT python3-lyapunov
          FILES_MATCHING REGEX "\\.(pyi?|typed)$" PATTERN __pycache__ EXCLUDE)
  install(FILES LICENSE assets/palettes/CREDITS DESTINATION . COMPONENT wheel-licences EXCLUDE_FROM_ALL)
  lyapunov_install_copyright(python3-lyapunov)
  lyapunov_install_licences(python3-lyapunov pybind11-dev)
  get_target_property(minor lyapunov-python PYTHON_MINOR)
  math(EXPR next "${minor} + 1")
  set(CPACK_DEBIAN_PYTHON3-LYAPUNOV_PACKAGE_DEPENDS
      "liblyapunov (= ${PROJECT_VERSION}), python3 (>= 3.${minor}~), python3 (<< 3.${next}), python3-numpy")
  set(CPACK_DEBIAN_PYTHON3-LYAPUNOV_PACKAGE_RECOMMENDS python3-matplotlib)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/lib)
endif()

if(unlicensed)
  message(STATUS "Leaving out the Debian packages, which must carry the licences of: ${unlicensed}")
  return()
endif()

get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
list(REMOVE_ITEM CPACK_COMPONENTS_ALL wheel-licences Unspecified)
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Lyapunov authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Lyapunov-fractal renderer")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_LYAPUNOV_PACKAGE_NAME lyapunov)
set(CPACK_DEBIAN_LYAPUNOV_DESCRIPTION
    "Draws pictures, posters and films of Lyapunov fractals from the command line,\non the CPU or a GPU.")
set(CPACK_DEBIAN_LYAPUNOV-EXPLORER_PACKAGE_NAME lyapunov-explorer)
set(CPACK_DEBIAN_LYAPUNOV-EXPLORER_DESCRIPTION "A window in which to explore, edit and export Lyapunov fractals.")
set(CPACK_DEBIAN_LYAPUNOV-MPI_PACKAGE_NAME lyapunov-mpi)
set(CPACK_DEBIAN_LYAPUNOV-MPI_DESCRIPTION "Draws posters and films of Lyapunov fractals on a cluster, with MPI.")
set(CPACK_DEBIAN_LIBLYAPUNOV_PACKAGE_NAME liblyapunov)
set(CPACK_DEBIAN_LIBLYAPUNOV_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_LIBLYAPUNOV_DESCRIPTION "The engine as a shared library.")
set(CPACK_DEBIAN_LIBLYAPUNOV-DEV_PACKAGE_NAME liblyapunov-dev)
set(CPACK_DEBIAN_LIBLYAPUNOV-DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBLYAPUNOV-DEV_DESCRIPTION "The C++ library's headers and CMake package.")
set(CPACK_DEBIAN_PYTHON3-LYAPUNOV_PACKAGE_NAME python3-lyapunov)
set(CPACK_DEBIAN_PYTHON3-LYAPUNOV_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON3-LYAPUNOV_DESCRIPTION "Lyapunov exponents of maps and flows, as NumPy arrays.")
include(CPack)
