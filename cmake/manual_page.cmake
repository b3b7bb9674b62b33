# Run as a script, this writes TEMPLATE to OUTPUT.gz, with the VERSION and the options that PROGRAM lists.
cmake_minimum_required(VERSION 3.25)
file(READ ${TEMPLATE} page)
if(page MATCHES @OPTIONS@)
  execute_process(COMMAND ${PROGRAM} --help=roff OUTPUT_VARIABLE OPTIONS OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
string(REPLACE @OPTIONS@ "${OPTIONS}" page "${page}")
string(REPLACE @VERSION@ ${VERSION} page "${page}")
file(WRITE ${OUTPUT} "${page}")
execute_process(COMMAND gzip -9 --no-name --force ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
