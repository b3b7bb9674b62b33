# The source's folders, from the bottom up. A file may include from its own layer and those below it.
# `cmake -P cmake/layers.cmake`, which scripts/lint runs, fails on an include that climbs, and on code that
# would not be the same on every system.
set(LYAPUNOV_LAYERS
    kernels shaders
    engine/platform
    engine/base engine/values engine/toml engine/formula engine/colour engine/scene engine/numerics engine/render
    engine/survey engine/files engine/formats engine/io engine/measure engine/scores engine/discovery engine/animation
    backends app/library app/program app tests)

function(layer_of path result)
  list(JOIN LYAPUNOV_LAYERS "|" names)
  if(NOT path MATCHES "^(${names})/")
    message(FATAL_ERROR "${path} is in no layer; add its folder to cmake/layers.cmake")
  endif()
  list(FIND LYAPUNOV_LAYERS ${CMAKE_MATCH_1} index)
  set(${result} ${index} PARENT_SCOPE)
endfunction()

set(of_one_system "^#include <(sys/|(unistd|fcntl|dlfcn|pthread|strings|windows|io)\\.h|csignal)|^# *(el)?if.*(_WIN32|__linux__|__APPLE__)")
file(GLOB_RECURSE files RELATIVE ${CMAKE_SOURCE_DIR} kernels/* shaders/* engine/*pp backends/*pp app/*pp)
foreach(file IN LISTS files)
  layer_of(${file} own)
  file(STRINGS ${file} particular REGEX "${of_one_system}")
  if(particular AND NOT file MATCHES "^(engine/platform|app/mpi)/")
    message(SEND_ERROR "${file} has '${particular}', which belongs in engine/platform")
  endif()
  file(STRINGS ${file} varying REGEX "std::(a?(sin|cos|tan)h?|atan2|exp|exp2|expm1|log|log2|log10|log1p|pow|cbrt|hypot)\\(")
  if(varying AND file MATCHES "^engine/" AND NOT file MATCHES "/(maths|textbook_loop)\\.")
    message(SEND_ERROR "${file} calls libm, whose bits differ between systems; use engine/base/maths.hpp")
  endif()
  file(STRINGS ${file} directives REGEX "^#include \"")
  list(TRANSFORM directives REPLACE "^#include \"([^\"]*)\".*" "\\1")
  foreach(included IN LISTS directives)
    layer_of(${included} other)
    if(other GREATER own)
      message(SEND_ERROR "${file} includes ${included}, which is in a higher layer")
    endif()
  endforeach()
endforeach()
