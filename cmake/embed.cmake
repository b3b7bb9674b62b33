# lyapunov_embed(<target> <function> <file>...) builds files into a target. It defines
#   std::span<const EmbeddedFile> lyapunov::embedded::<function>();
# which engine/base/embedded.hpp describes. The build runs this same file as a script to write the source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(lyapunov_embed target function)
    set(output ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${function}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endfunction()
  return()
endif()

set(index 0)
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND arrays "alignas(8) constexpr char file${index}[] = \"${bytes}\";\n")
  string(APPEND entries "{\"${name}\", {file${index}, sizeof file${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
if(FILES)
  set(table "constexpr EmbeddedFile files[] = {\n${entries}};")
else()
  set(table "constexpr std::span<const EmbeddedFile> files;")
endif()
file(WRITE ${OUTPUT} "#include \"engine/base/embedded.hpp\"
namespace lyapunov::embedded {
namespace {
${arrays}${table}
}
std::span<const EmbeddedFile> ${FUNCTION}() { return files; }
}
")
