# What makes this build folder a prefix, in which the product finds each library as it would an installed one.
set(prefix ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
file(MAKE_DIRECTORY ${prefix}/include ${prefix}/share/licences)
include_directories(${prefix}/include)
include(CMakePackageConfigHelpers)

# licence(<name> <file>) keeps it for the zip.
function(licence name file)
  file(COPY_FILE ${file} ${prefix}/share/licences/${name}.txt ONLY_IF_DIFFERENT)
endfunction()

# from_source(<Debian source package>) sets `source` and `version`, and keeps its licence.
function(from_source package)
  file(GLOB source ${SOURCES}/${package}-*)
  if(NOT IS_DIRECTORY "${source}")
    message(FATAL_ERROR "${SOURCES} must hold the unpacked source package ${package}")
  endif()
  string(REGEX REPLACE ".*-([0-9.]+)[^/]*$" "\\1" version ${source})
  licence(${package} ${source}/debian/copyright)
  return(PROPAGATE source version)
endfunction()

# from_installed(<Debian package> <folder of /usr/include>) sets `version`, and takes headers that suit any system.
function(from_installed package folder)
  execute_process(COMMAND dpkg-query --show --showformat [[${Version}]] ${package} OUTPUT_VARIABLE version
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[0-9.]+" version ${version})
  headers(. /usr/include/${folder})
  return(PROPAGATE version)
endfunction()

# headers(<folder of the prefix's include> <file or folder>...)
function(headers folder)
  file(MAKE_DIRECTORY ${prefix}/include/${folder})
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${prefix}/include/${folder}/${name} SYMBOLIC)
  endforeach()
endfunction()

# library(<name> <folder> <pattern>...) compiles the files in the folder that match.
function(library name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
endfunction()

# unity(<library> [EXCEPT <pattern of names>]) makes it one translation unit.
function(unity name)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(ARGN)
    get_target_property(files ${name} SOURCES)
    list(FILTER files INCLUDE REGEX "/(${ARGV2})$")
    set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# for_cmake(<package> <target>... [LINK <library>...] [DEFINE <macro>...])
function(for_cmake package)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "LINK;DEFINE")
  list(TRANSFORM _LINK REPLACE "^[^-].*" "${prefix}/lib/lib\\0.a")
  set(text "")
  foreach(target IN LISTS _UNPARSED_ARGUMENTS)
    string(APPEND text "if(NOT TARGET ${target})
  add_library(${target} INTERFACE IMPORTED)
  set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES \"${prefix}/include\"
                        INTERFACE_LINK_LIBRARIES \"${_LINK}\" INTERFACE_COMPILE_DEFINITIONS \"${_DEFINE}\")
endif()
list(APPEND CMAKE_MODULE_PATH \${CMAKE_CURRENT_LIST_DIR})\n")
  endforeach()
  set(stem ${prefix}/lib/cmake/${package}/${package})
  file(GENERATE OUTPUT ${stem}Config.cmake CONTENT "${text}")
  write_basic_package_version_file(${stem}ConfigVersion.cmake VERSION ${version} COMPATIBILITY AnyNewerVersion)
endfunction()

# for_pkg_config(<package> <linker's flags> [<compiler's flags>])
function(for_pkg_config package libraries)
  file(GENERATE OUTPUT ${prefix}/lib/pkgconfig/${package}.pc CONTENT "Name: ${package}
Description: ${package} for Windows
Version: ${version}
Cflags: \"-I${prefix}/include\" ${ARGN}
Libs: \"-L${prefix}/lib\" ${libraries}\n")
endfunction()
