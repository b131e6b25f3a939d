(($# == 0)) || fail "package takes no arguments"

need_packages "${BUILD_PACKAGES[@]}" libssl-dev dpkg-dev file
configure static -DPASCH_CLI=ON
compile static programs
cpack --config build/static/CPackConfig.cmake -B build/packages
