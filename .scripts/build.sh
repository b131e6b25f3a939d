(($# == 0)) || fail "build takes no arguments"

need_packages "${BUILD_PACKAGES[@]}"
build_programs
