# The libraries of the Windows build, from Debian's source packages, which are unpacked in SOURCES. Their own builds
# would spend minutes on probing the compiler and on parts that the product never calls.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_ASM_NASM_OBJECT_FORMAT win64)
project(LyapunovWindowsLibraries LANGUAGES C CXX ASM_NASM)
include(describe.cmake)

set(CMAKE_CXX_STANDARD 17)
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-w;-O1;-DNDEBUG>")

# Of the installed headers below, the fonts, zlib and the compiler's runtime.
foreach(package libcli11-dev nlohmann-json3-dev tao-pegtl-dev libxbyak-dev libstb-dev libtomlplusplus-dev
                opencl-clhpp-headers libvulkan-dev fonts-inter fonts-dejavu-core fonts-font-awesome libz-mingw-w64-dev
                mingw-w64-common gcc-mingw-w64-base)
  licence(${package} /usr/share/doc/${package}/copyright)
endforeach()
# Debian's notices refer to these.
foreach(name Apache-2.0 GPL-3)
  licence(${name} /usr/share/common-licenses/${name})
endforeach()

from_installed(libcli11-dev CLI)
for_cmake(CLI11 CLI11::CLI11)
from_installed(nlohmann-json3-dev nlohmann)
for_cmake(nlohmann_json nlohmann_json::nlohmann_json)
from_installed(tao-pegtl-dev tao)
for_cmake(pegtl taocpp::pegtl)
from_installed(libxbyak-dev xbyak)
for_cmake(xbyak xbyak::xbyak)
from_installed(libstb-dev stb)
from_installed(opencl-clhpp-headers CL)
from_installed(libvulkan-dev vulkan)
headers(. /usr/include/vk_video)
from_installed(catch2 catch2)
for_cmake(Catch2 Catch2::Catch2)
file(COPY /usr/lib/cmake/Catch2/Catch.cmake /usr/lib/cmake/Catch2/CatchAddTests.cmake DESTINATION lib/cmake/Catch2)

from_installed(libtomlplusplus-dev toml++)
file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
library(tomlplusplus ${prefix} toml.cpp)
target_compile_definitions(tomlplusplus PRIVATE TOML_HEADER_ONLY=0)
for_cmake(tomlplusplus tomlplusplus::tomlplusplus LINK tomlplusplus DEFINE TOML_HEADER_ONLY=0)

from_source(fmtlib)
headers(. ${source}/include/fmt)
library(fmt ${source}/src format.cc)
for_cmake(fmt fmt::fmt LINK fmt)

from_source(highway)
headers(. ${source}/hwy)
library(hwy ${source}/hwy aligned_allocator.cc per_target.cc targets.cc)
for_pkg_config(libhwy -lhwy -DHWY_STATIC_DEFINE)

from_source(onetbb)
headers(. ${source}/include/oneapi)
library(tbb ${source}/src/tbb *.cpp)
unity(tbb EXCEPT parallel_pipeline.cpp)
target_compile_definitions(tbb PRIVATE __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0 __TBB_SOURCE_DIRECTLY_INCLUDED=1)
target_compile_options(tbb PRIVATE -mrtm -mwaitpkg)
for_cmake(TBB TBB::tbb LINK tbb)

from_source(expat)
headers(. ${source}/expat/lib/expat.h ${source}/expat/lib/expat_external.h)
block()
  set(BYTEORDER 1234)
  set(XML_CONTEXT_BYTES 1024)
  set(XML_NS ON)
  configure_file(${source}/expat/expat_config.h.cmake include/expat_config.h)
endblock()
library(expat ${source}/expat/lib xmlparse.c xmlrole.c xmltok.c)
target_compile_definitions(expat PRIVATE XML_STATIC XML_DTD=1)
for_pkg_config(expat -lexpat -DXML_STATIC)

# With its assembly, whose streams differ from those of its plain C.
from_source(libisal)
headers(isa-l ${source}/include/crc.h ${source}/include/igzip_lib.h ${source}/include/types.h)
library(isal ${source} crc/crc_base.c crc/crc_multibinary.asm crc/crc16_*.asm crc/crc32_*.asm
        igzip/adler32_*.asm igzip/adler32_base.c igzip/encode_df.c igzip/flatten_ll.c
        igzip/huff_codes.c igzip/hufftables_c.c igzip/proc_heap.asm igzip/rfc1951_lookup.asm igzip/igzip.c
        igzip/igzip_base.c igzip/igzip_icf_base.c igzip/igzip_icf_body.c igzip/igzip_inflate.c igzip/igzip_*_0?.asm
        igzip/igzip_body.asm igzip/igzip_*finish.asm igzip/igzip_icf_body_*.asm igzip/igzip_*multibinary.asm
        igzip/igzip_deflate_hash.asm)
# These save Windows' vector registers 8 bytes apart, and so give their callers wrong ones back.
foreach(file encode_df_04.asm encode_df_06.asm)
  file(READ ${source}/igzip/${file} text)
  string(REGEX REPLACE "(xmm_save_mem_offset \\+ [0-9])\\*8" "\\1*16" text "${text}")
  file(GENERATE OUTPUT ${prefix}/${file} CONTENT "${text}")
  target_sources(isal PRIVATE ${prefix}/${file})
endforeach()
target_include_directories(isal PRIVATE ${source}/include ${source}/igzip ${source}/crc)
target_compile_definitions(isal PRIVATE AS_FEATURE_LEVEL=10 HAVE_AS_KNOWS_AVX512)
target_compile_options(isal PRIVATE $<$<COMPILE_LANGUAGE:C>:-O2>)
for_pkg_config(libisal -lisal)

from_source(tiff)
headers(. ${source}/libtiff/tiff.h ${source}/libtiff/tiffio.h ${source}/libtiff/tiffvers.h)
block()
  foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
  endforeach()
  foreach(feature HAVE_ASSERT_H HAVE_DECL_OPTARG HAVE_FCNTL_H HAVE_IEEEFP HAVE_IO_H HAVE_SYS_TYPES_H USE_WIN32_FILEIO
                  LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT STRIPCHOP_DEFAULT DEFAULT_EXTRASAMPLE_AS_ALPHA)
    set(${feature} ON)
  endforeach()
  set(TIFF_SSIZE_T int64_t)
  set(SIZEOF_SIZE_T 8)
  set(HOST_FILLORDER FILLORDER_LSB2MSB)
  set(HOST_BIG_ENDIAN 0)
  set(STRIP_SIZE_DEFAULT 8192)
  set(TIFF_MAX_DIR_COUNT 1048576)
  configure_file(${source}/libtiff/tiffconf.h.cmake.in include/tiffconf.h)
  configure_file(${source}/libtiff/tif_config.h.cmake.in include/tif_config.h)
endblock()
set(parts aux close codec color compress dir dirinfo dirread dirwrite dumpmode error extension flush getimage hash_set
          lzw open packbits predict print read strip swab tile version warning win32 write zip)
list(TRANSFORM parts REPLACE ".+" "tif_\\0.c")
library(tiff ${source}/libtiff ${parts})
unity(tiff EXCEPT tif_win32.c)
for_pkg_config(libtiff-4 "-ltiff -l:libz.a")

from_source(glfw3)
headers(. ${source}/include/GLFW)
library(glfw ${source}/src context.c init.c input.c monitor.c vulkan.c window.c win32_*.c wgl_context.c egl_context.c
        osmesa_context.c)
unity(glfw)
target_compile_definitions(glfw PRIVATE _GLFW_WIN32 UNICODE _UNICODE)
for_cmake(glfw3 glfw LINK glfw -lgdi32)

from_source(imgui)
headers(. ${source}/imconfig.h ${source}/imgui.h ${source}/imgui_internal.h ${source}/imstb_textedit.h
        ${source}/backends/imgui_impl_glfw.h ${source}/backends/imgui_impl_opengl3.h)
library(imgui ${source} imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_glfw.cpp
        backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui PRIVATE ${prefix}/include/stb)
for_cmake(imgui imgui::imgui LINK imgui glfw -limm32)

from_source(glslang)
block()
  string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" unused ${version})
  set(major ${CMAKE_MATCH_1})
  set(minor ${CMAKE_MATCH_2})
  set(patch ${CMAKE_MATCH_3})
  configure_file(${source}/build_info.h.tmpl include/glslang/build_info.h)
endblock()
headers(glslang ${source}/glslang/Include ${source}/glslang/MachineIndependent ${source}/glslang/Public ${source}/SPIRV)
headers(glslang/glslang ${source}/glslang/Include ${source}/glslang/MachineIndependent ${source}/glslang/Public)
library(glslang ${source} glslang/GenericCodeGen/*.cpp glslang/MachineIndependent/*.cpp
        glslang/MachineIndependent/preprocessor/*.cpp glslang/OSDependent/Windows/ossource.cpp OGLCompilersDLL/*.cpp
        SPIRV/GlslangToSpv.cpp SPIRV/InReadableOrder.cpp SPIRV/Logger.cpp SPIRV/SpvBuilder.cpp SPIRV/SpvPostProcess.cpp
        SPIRV/doc.cpp StandAlone/ResourceLimits.cpp)
unity(glslang EXCEPT "glslang_tab.cpp|Scan.cpp|ossource.cpp")
target_include_directories(glslang PRIVATE ${source})
target_compile_options(glslang PRIVATE -O0 -fno-rtti -fno-exceptions)
for_cmake(glslang glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits LINK glslang -lpsapi)
