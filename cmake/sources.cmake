# lyapunov_sources(<target> <folder>... [UNIT <name>]) compiles each .cpp file directly inside the folders.
# In a unity build a folder, or the folders of a UNIT, are one translation unit, so file-local names must be unique within it.
function(lyapunov_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" UNIT "")
  foreach(folder IN LISTS _UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(files)
      file(RELATIVE_PATH group ${PROJECT_SOURCE_DIR} ${folder})
      if(_UNIT)
        set(group ${_UNIT})
      endif()
      string(MAKE_C_IDENTIFIER ${group} group)
      target_sources(${target} PRIVATE ${files})
      set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# lyapunov_for_shared_library(<target>...) hides their functions, which a shared library then calls and inlines as a
# program does.
function(lyapunov_for_shared_library)
  set_target_properties(${ARGN} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                           VISIBILITY_INLINES_HIDDEN ON)
endfunction()
