# lyapunov_join_kernels(<entry> <outputs>) writes an entry point once with each of kernels/forms, as texts with
# what they include in place, and sets <outputs> to their paths. The build runs this file as a script.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(lyapunov_join_kernels entry outputs)
    file(GLOB forms CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/forms/*.h)
    file(GLOB shared CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.* ${PROJECT_SOURCE_DIR}/shaders/*)
    cmake_path(GET entry EXTENSION extension)
    foreach(path IN LISTS forms)
      cmake_path(GET path STEM form)
      set(output ${CMAKE_CURRENT_BINARY_DIR}/${form}${extension})
      add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DENTRY=${entry} -DFORM=${form} -DOUTPUT=${output}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${forms} ${shared} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        COMMENT "Joining ${form}${extension}"
        VERBATIM)
      list(APPEND joined ${output})
    endforeach()
    set(${outputs} ${joined} PARENT_SCOPE)
  endfunction()
  return()
endif()

file(READ ${ROOT}/${ENTRY} text)
string(REPLACE FORM_FILE "\"kernels/forms/${FORM}.h\"" text "${text}")
string(REGEX MATCH "#include \"([^\"]+)\"\n" directive "${text}")
while(directive)
  set(path ${CMAKE_MATCH_1})
  file(READ ${ROOT}/${path} included)
  string(REPLACE "${directive}" "// ---- ${path}\n${included}// ---- end of ${path}\n\n" text "${text}")
  string(REGEX MATCH "#include \"([^\"]+)\"\n" directive "${text}")
endwhile()
string(REGEX REPLACE " *// clang-format o[nf]+\n" "" text "${text}")
if(ENTRY MATCHES "\\.comp$")
  # GLSL has no pointers, and reads a number without this suffix as an f32. Only in comments does a blank and a
  # word follow a number.
  string(REPLACE "->" "." text "${text}")
  string(REGEX REPLACE "([0-9]\\.[0-9]+(e[+-]?[0-9]+)?)([),;\n]| +(//|[-+*/?:<>=]))" "\\1lf\\3" text "${text}")
endif()
file(WRITE ${OUTPUT} "${text}")
