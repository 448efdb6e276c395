# Runs during installation: puts what `simrob completion` prints where each shell looks for it.

set(shells bash zsh fish)
set(scripts bash-completion/completions/simrob zsh/vendor-completions/_simrob fish/vendor_completions.d/simrob.fish)
foreach(shell script IN ZIP_LISTS shells scripts)
    set(installed "${CMAKE_INSTALL_PREFIX}/share/${script}")
    execute_process(COMMAND "${simrob_program}" completion ${shell} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    file(WRITE "$ENV{DESTDIR}${installed}" "${text}")
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${installed}")
endforeach()
