# All that the explorer does, with no window: tests and the benchmark drive it as the window does.
add_library(lyapunov_explorer_model STATIC)
lyapunov_sources(lyapunov_explorer_model model)
target_link_libraries(lyapunov_explorer_model PUBLIC lyapunov_backends)

add_executable(lyapunov-explorer-benchmark EXCLUDE_FROM_ALL benchmark.cpp)
target_link_libraries(lyapunov-explorer-benchmark PRIVATE lyapunov_explorer_model)

set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
find_package(glfw3 3.3 QUIET)
# Debian describes Dear ImGui to pkg-config, and most others to CMake.
find_package(imgui CONFIG QUIET)
if(TARGET imgui::imgui)
  set(imgui_target imgui::imgui)
else()
  pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
  set(imgui_target PkgConfig::imgui)
endif()

# They are built in, so a cross build takes the host's. vcpkg has none of them.
set(fonts)
set(font_folders ${LYAPUNOV_FONTS} ${CMAKE_SYSTEM_PREFIX_PATH} /usr $ENV{HOME}/Library/Fonts /Library/Fonts
                 $ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts $ENV{WINDIR}/Fonts)
foreach(font Inter-Regular.otf Inter-SemiBold.otf DejaVuSansMono.ttf fontawesome-webfont.ttf)
  find_file(LYAPUNOV_FONT_${font} ${font} PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH
            PATH_SUFFIXES share/fonts/opentype/inter share/fonts/truetype/dejavu share/fonts/truetype/font-awesome)
  list(APPEND fonts ${LYAPUNOV_FONT_${font}})
endforeach()

if(NOT OpenGL_FOUND OR NOT glfw3_FOUND OR NOT TARGET ${imgui_target} OR fonts MATCHES NOTFOUND)
  message(STATUS "The explorer is left out; it needs libimgui-dev, libglfw3-dev, libgl-dev, fonts-inter, "
                 "fonts-dejavu-core and fonts-font-awesome")
  return()
endif()

add_executable(lyapunov-explorer WIN32 main.cpp)
lyapunov_sources(lyapunov-explorer window panels)
lyapunov_embed(lyapunov-explorer explorerFonts ${fonts})
target_link_libraries(lyapunov-explorer PRIVATE lyapunov_explorer_model lyapunov_program ${imgui_target} glfw
                                                OpenGL::GL)
target_compile_definitions(lyapunov-explorer PRIVATE GL_SILENCE_DEPRECATION)
# The window's code is layout, which takes longer to optimise than it will ever take to run.
target_compile_options(lyapunov-explorer PRIVATE $<$<CONFIG:Release>:-O1>)
