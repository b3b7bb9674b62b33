# lyapunov_join_kernel(<entry> <output> [<suffix>]) writes an entry point as one text, with what it includes
# in place and <suffix> after each number in NUMBER() or LITERAL(). The build runs this file as a script.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(lyapunov_join_kernel entry output)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/* ${PROJECT_SOURCE_DIR}/shaders/*)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DENTRY=${entry} -DOUTPUT=${output} -DSUFFIX=${ARGV2}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${sources} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Joining ${entry}"
      VERBATIM)
  endfunction()
  return()
endif()

file(READ ${ROOT}/${ENTRY} text)
string(REGEX MATCH "#include \"([^\"]+)\"\n" directive "${text}")
while(directive)
  set(path ${CMAKE_MATCH_1})
  file(READ ${ROOT}/${path} included)
  string(REPLACE "${directive}" "// ---- ${path}\n${included}// ---- end of ${path}\n\n" text "${text}")
  string(REGEX MATCH "#include \"([^\"]+)\"\n" directive "${text}")
endwhile()
string(REGEX REPLACE " *// clang-format o[nf]+\n" "" text "${text}")
string(REGEX REPLACE "(NUMBER|LITERAL)\\((-?[0-9][0-9.e+-]*)\\)" "\\1(\\2${SUFFIX})" text "${text}")
file(WRITE ${OUTPUT} "${text}")
